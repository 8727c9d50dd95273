package sound

import "encoding/json"

// Settings is what a player chooses, to be saved as JSON. Volumes multiply, from 0.
type Settings struct {
	Volume  float32 `json:"volume"` // of everything
	Effects float32 `json:"effects"`
	Voices  float32 `json:"voices"`

	Speakers   string `json:"speakers"` // a device's name; empty for the system's choice
	Microphone string `json:"microphone"`

	Muted      bool    `json:"muted"`
	PushToTalk bool    `json:"push_to_talk"`
	Threshold  float32 `json:"threshold"` // dB of full scale, above which voice activation sends
	Boost      float32 `json:"boost"`     // dB added to the microphone

	Friends map[string]Friend `json:"friends,omitempty"` // by name
}

// Friend is how one other player is heard.
type Friend struct {
	Volume float32 `json:"volume"`
	Muted  bool    `json:"muted"`
}

// UnmarshalJSON gives a friend the full volume if that is left out. A map's element would start from zero.
func (f *Friend) UnmarshalJSON(text []byte) error {
	type plain Friend
	*f = Friend{Volume: 1}
	return json.Unmarshal(text, (*plain)(f))
}

// Defaults returns the settings of a first start.
func Defaults() Settings { return Settings{Volume: 1, Effects: 1, Voices: 1, Threshold: -45} }

// Friend returns how a player of that name is heard.
func (s *Settings) Friend(name string) Friend {
	if friend, known := s.Friends[name]; known {
		return friend
	}
	return Friend{Volume: 1}
}

// SetFriend changes that.
func (s *Settings) SetFriend(name string, friend Friend) {
	if s.Friends == nil {
		s.Friends = map[string]Friend{}
	}
	s.Friends[name] = friend
}
