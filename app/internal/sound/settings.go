package sound

import "encoding/json"

// Settings is what a player chooses, to be saved as JSON. Volumes multiply, from 0.
type Settings struct {
	Volume  float32 `json:"volume"` // of everything
	Effects float32 `json:"effects"`
	Music   float32 `json:"music"`
	Voices  float32 `json:"voices"`

	Speakers   string `json:"speakers"` // a device's name; empty for the system's choice
	Microphone string `json:"microphone"`

	// The first of these that is set says how the player talks. With none, they have yet to choose.
	Muted          bool `json:"muted"`
	PushToTalk     bool `json:"push_to_talk"`
	OpenMicrophone bool `json:"open_microphone"`

	Threshold float32 `json:"threshold"` // dB of full scale, above which voice activation sends
	Boost     float32 `json:"boost"`     // dB added to the microphone

	Players map[string]Friend `json:"players,omitzero"` // by ID
	Friends map[string]Friend `json:"friends,omitzero"` // by name, until someone of that name is met
}

// Friend is how one other player is heard.
type Friend struct {
	Name   string  `json:"name,omitempty"` // for whoever reads the file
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
func Defaults() Settings { return Settings{Volume: 1, Effects: 1, Music: 1, Voices: 1, Threshold: -45} }

// Chosen reports whether the player has said how they talk. Until then nothing is sent.
func (s *Settings) Chosen() bool { return s.Muted || s.PushToTalk || s.OpenMicrophone }

// Meet returns how a player is heard. If their ID is new, it takes over what was kept under their name.
func (s *Settings) Meet(id, name string) Friend {
	friend, known := s.Players[id]
	if !known {
		friend, known = s.Friends[name]
		if !known {
			return Friend{Name: name, Volume: 1}
		}
		delete(s.Friends, name)
	}
	friend.Name = name
	s.SetFriend(id, friend)
	return friend
}

// SetFriend changes how the player with an ID is heard.
func (s *Settings) SetFriend(id string, friend Friend) {
	if s.Players == nil {
		s.Players = map[string]Friend{}
	}
	s.Players[id] = friend
}
