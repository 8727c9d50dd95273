package wire

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"tumbledown/sim/world"
)

var (
	build   = Build{Protocol, 7, math.MaxUint64}
	extreme = Delta{
		Right: -128, Forward: 127, Yaw: math.MinInt16, Pitch: math.MaxInt16, Looks: true, Hat: 127, Buttons: 255,
	}
	samples = []Message{
		&Hello{build, "Zoë 100%d", NewIdentity("zoe").Sign(nil), 2, true, true, true, Hash{3}, Claim{MaxSeats, 2, 1}},
		&End{Full, build, MaxSeats, ""},
		&Welcome{MaxSeats - 1, math.MaxUint32, Term{1, 2}},
		&Roster{
			Capacity{4, 9}, []Seat{{3, "Bo", ID{1}, 2, true, false, true, true}}, true, true, "[::1]:9",
			[]string{"[::1]:8"},
		},
		&Pings{MaxSeats - 1: 150 * time.Millisecond},
		&Level{2, []Entry{{"a.json", MaxFile, Hash{5}}}}, &Want{2, []int{0, MaxFiles - 1}, 7},
		&File{2, 9, 7}, &Ready{2},
		&Begin{2, lastTick, Deltas{MaxSeats - 1: extreme}}, &Snapshot{2, 60}, &Started{2}, &Input{1, extreme},
		&Tick{Deltas{{Yaw: -1}}, []world.Command{
			{Kind: world.Leave, Player: 3}, {Kind: world.Set, Path: "a.b", Value: "[1]"},
		}},
		&Timing{60, -time.Second}, &Checksum{1 << 63}, &Resync{2, 30}, &Edit{1, "a.b", "2"}, &Edited{1}, &Bye{},
		&Access{[]string{strings.Repeat("a", SecretLength)}, []ID{{4}}, NewIdentity("ann").Sign(nil)},
		&TakeSeat{}, &Chat{1, "100%s ##x"}, &Chatted{math.MaxUint32},
		&Said{9, MaxSeats - 1, ID{2}, "Bo", strings.Repeat("😀", MaxChat)},
		&Audience{true, []Spectator{{MaxSeats, "Cy", ID{3}}}},
	}
)

func TestEveryMessageComesBackAsItWasAndOnlyIfItIsWhole(t *testing.T) {
	for number, kind := range kinds {
		sample := samples[number]
		bytes := Encode(sample)
		if got, err := Decode(bytes); reflect.TypeOf(got) != reflect.TypeOf(kind) || !reflect.DeepEqual(got, sample) {
			t.Errorf("%T: %+v came back as %+v (%v)", kind, sample, got, err)
		}
		for length := range len(bytes) + 2 {
			if _, err := Decode(append(bytes, 0)[:length]); err == nil && length != len(bytes) {
				t.Errorf("%T of %d bytes was read from %d", kind, len(bytes), length)
			}
		}
	}
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	for _, m := range []Message{
		&Welcome{Player: MaxSeats}, &Welcome{Player: NoPlayer - 1}, &End{Reason: Moved + 1},
		&Roster{Capacity: Capacity{Seats: MaxSeats + 1}},
		&Roster{Capacity: Capacity{Seats: 2}, Seats: []Seat{{Player: 2}}},
		&Want{Files: []int{2, 2}},
		&File{Index: MaxFiles}, &Snapshot{Tick: lastTick + 1},
		&Edit{Path: "a", Value: strings.Repeat("1", MaxEdit)}, &Tick{Commands: []world.Command{{Kind: world.Set + 1}}},
		&Access{}, &Access{Secrets: []string{"short"}}, &Access{Secrets: []string{strings.Repeat("\n", SecretLength)}},
		&Chat{}, &Chat{Text: " \u202e\u3164\n"}, &Chat{Text: strings.Repeat("a", MaxChat+1)},
		&Said{Player: MaxSpeakers, Text: "a"},
		&Audience{Spectators: []Spectator{{Number: MaxSeats - 1}}},
		&Level{}, &Level{Files: []Entry{{Size: MaxFile + 1}}},
		&Level{Files: []Entry{{Size: MaxFile}, {Size: MaxFile}, {Size: MaxFile}, {Size: MaxFile}, {Size: 1}}},
	} {
		if _, err := Decode(Encode(m)); err == nil {
			t.Errorf("%.60s was read", reflect.TypeOf(m))
		}
	}
}

func TestAnyPlayersInputsTravelAndThoseAtRestTakeNoRoom(t *testing.T) {
	for first := range MaxSeats {
		for second := range MaxSeats {
			var tick Tick
			tick.Deltas[first].Yaw = 1
			tick.Deltas[second].Pitch = -1
			if got, err := Decode(Encode(&tick)); !reflect.DeepEqual(got, &tick) {
				t.Errorf("players %d and %d came back as %+v (%v)", first, second, got, err)
			}
		}
	}
	if bytes := Encode(&Tick{}); len(bytes) != 3 {
		t.Errorf("a tick in which nothing changes is %v", bytes)
	}
}

func TestAVoiceNeedsASpeakerAndAPacketWithinTheLimit(t *testing.T) {
	for _, c := range []struct {
		speaker, size int
		ok            bool
	}{{MaxSpeakers - 1, MaxVoice, true}, {MaxSpeakers, 1, false}, {0, 0, false}, {0, MaxVoice + 1, false}} {
		speaker, packet, ok := DecodeVoice(EncodeVoice(c.speaker, make([]byte, c.size)))
		if ok != c.ok || ok && (speaker != c.speaker || len(packet) != c.size) {
			t.Errorf("%+v came back as speaker %d, with %d bytes (%v)", c, speaker, len(packet), ok)
		}
	}
}

// Release 1.0.0 reads these bytes, and nothing after them.
func TestTheEndForAnotherBuildNeverChanges(t *testing.T) {
	got := Encode(&End{Reason: OtherBuild, Build: Build{Protocol: 2, Simulation: 3, Schema: 4}, Seats: 5})
	if string(got) != "\x01\x00\x02\x03\x04\x00\x00\x00\x00\x00\x00\x00" {
		t.Errorf("it is %q", got)
	}
}

func TestAnotherProtocolsHelloStillGivesItsBuild(t *testing.T) {
	other := Build{Protocol: Protocol + 1, Simulation: 3}
	got, err := Decode(append(Encode(&Hello{Build: other}), "whatever it holds"...))
	if !reflect.DeepEqual(got, &Hello{Build: other}) {
		t.Errorf("got %+v (%v)", got, err)
	}
}

func TestANameIsOneShortPlainLine(t *testing.T) {
	for name, want := range map[string]string{
		"\r\nAnn \r\n\tLee\t": "Ann Lee", "\x1b[2J\u202eab\xff": "[2Jab", "%s##x": "%s##x",
		strings.Repeat("語", 40): strings.Repeat("語", MaxName),
	} {
		if got := CleanName(name); got != want {
			t.Errorf("%q gave %q, want %q", name, got, want)
		}
	}
}

func FuzzALineOfChatIsPlainTextWhateverWasSent(f *testing.F) {
	for _, text := range []string{
		"100%s %n ##x", "a\nAda left", "\x1b[2J\x00\x7f\u009b", "\u202eba\u2066\u200f", "\xff\xc0a\xed\xa0\x80",
		"你好 👍🏽 ❤\ufe0f", "a\u2028b\u0085c", strings.Repeat("語", MaxChat+1),
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Decode(Encode(&Chat{Text: text}))
		if err != nil {
			return
		}
		got := m.(*Chat).Text
		odd := func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }
		if strings.ContainsFunc(got, odd) || utf8.RuneCountInString(got) > MaxChat || CleanLine(got) != got {
			t.Errorf("%q came as %q", text, got)
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, sample := range samples {
		f.Add(Encode(sample))
	}
	f.Fuzz(func(t *testing.T, bytes []byte) {
		m, err := Decode(bytes)
		if err != nil {
			return
		}
		if again, err := Decode(Encode(m)); !reflect.DeepEqual(again, m) {
			t.Errorf("%+v came back as %+v (%v)", m, again, err)
		}
	})
}
