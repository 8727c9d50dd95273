// Package wire has the messages that a room and its clients exchange, and their bytes.
// It imports action, cursor, physics and world.
package wire

import (
	"errors"
	"reflect"
	"strings"
	"time"
	"unicode"

	"tumbledown/sim/cursor"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Protocol counts the changes to these messages and to the packets that carry them.
const Protocol = 3

// TickLength is how long a tick lasts on the room's clock.
const TickLength = time.Second / physics.TickRate

// The limits of what travels.
const (
	MaxSeats      = world.MaxPlayers
	MaxSpectators = 256
	MaxName       = 24  // letters
	MaxChat       = 160 // letters
	MaxVoice      = 400
	MaxEdit       = 8 << 10 // bytes in a path and its value
	MaxFiles      = 4096
	MaxFile       = 256 << 20
	MaxPacked     = MaxFile + 1<<20 // Noise grows a little when it is compressed.
	MaxLevel      = 1 << 30
	MaxSnapshot   = 256 << 20
	MaxBanned     = 64
	MaxSecrets    = 16
	MaxToRoom     = 16 << 10 // bytes in a message
	MaxToClient   = 2 << 20
	MaxLevelPath  = 1024
)

const lastTick world.Tick = 1 << 40

// Message is a pointer to one of this package's messages.
type Message interface{ code(*coder) }

// kinds numbers the messages. Hello and End keep their numbers for ever,
// so that any two builds can tell that they differ.
var kinds = []Message{
	&Hello{}, &End{}, &Welcome{}, &Roster{}, &Pings{}, &Level{}, &Want{}, &File{}, &Ready{}, &Begin{}, &Snapshot{},
	&Started{}, &Input{}, &Tick{}, &Timing{}, &Checksum{}, &Resync{}, &Edit{}, &Edited{}, &Bye{},
	&Access{}, &TakeSeat{}, &Chat{}, &Chatted{}, &Said{}, &Audience{},
}

// Encode returns a message's bytes.
func Encode(m Message) []byte {
	for number, kind := range kinds {
		if reflect.TypeOf(kind) == reflect.TypeOf(m) {
			c := coder{out: cursor.Writer{Bytes: make([]byte, 0, 48)}}
			c.out.Byte(byte(number))
			m.code(&c)
			return c.out.Bytes
		}
	}
	panic("wire: a message has no number")
}

var errMalformed = errors.New("a message is malformed")

// Decode reads a message, which keeps none of the bytes. Every number and length in it is within its limit.
func Decode(b []byte) (Message, error) {
	in := cursor.NewReader(b)
	number := int(in.Byte())
	if !in.Require(number < len(kinds)) {
		return nil, errMalformed
	}
	m := reflect.New(reflect.TypeOf(kinds[number]).Elem()).Interface().(Message)
	m.code(&coder{in: in})
	if !in.Require(in.Len() == 0) {
		return nil, errMalformed
	}
	return m, nil
}

// CleanLine returns a text as one line, without what cannot be seen, would steer a terminal, or would turn the text
// around it.
func CleanLine(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		unseen := r == unicode.ReplacementChar ||
			unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		if unicode.IsGraphic(r) && !unseen || unicode.IsSpace(r) {
			return r
		}
		return -1
	}, text)), " ")
}

// CleanName returns a name as one short, clean line.
func CleanName(name string) string {
	letters := []rune(CleanLine(name))
	return strings.TrimSpace(string(letters[:min(len(letters), MaxName)]))
}
