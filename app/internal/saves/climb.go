package saves

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tumbledown/app/internal/jsonfile"
	"tumbledown/assets"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/world"
)

// Climb is the file of an unfinished climb.
type Climb struct {
	Format int   `json:"format"`
	Seed   *Seed `json:"seed"` // in place of the save's own
	climb.Save
	Pool
	Packed bool     `json:"packed,omitempty"` // its crags are in a pack beside the file, as they were a host's
	Names  []string `json:"names,omitempty"`  // of the party, by seat
}

// Pool is where a climb's crags come from. With neither field set, they are the built-in ones.
type Pool struct {
	OwnCrags bool   `json:"own_crags,omitempty"` // the player's own join those
	Crags    string `json:"crags,omitempty"`     // a folder, in place of those
}

// Seed is written in quotes, as other programs would round a large number. It is read with or without them.
type Seed uint64

// MarshalText returns the digits.
func (s Seed) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(s), 10), nil }

// UnmarshalJSON reads a number, or a string of one.
func (s *Seed) UnmarshalJSON(text []byte) error {
	seed, err := strconv.ParseUint(strings.Trim(string(text), `" `), 10, 64)
	if err != nil {
		return errors.New("a seed is a whole number from 0")
	}
	*s = Seed(seed)
	return nil
}

func climbKind(game *assets.Game) jsonfile.Kind[Climb] {
	prefabs := game.FromText("", nil).BuiltIn()
	return jsonfile.Kind[Climb]{
		Format:   format,
		Defaults: func() Climb { return Climb{Format: format, Save: climb.Save{Tier: 1, Crag: 1}} },
		Check:    func(c *Climb) error { return c.check(prefabs) },
	}
}

func (c *Climb) check(prefabs []string) error {
	const longest = 1e7 // s
	problems := []error{
		within(c.Tier, 1, climb.Tiers), within(c.Crag, 1, climb.Length), within(c.Spent, 0, climb.Ropes),
		within(c.Seconds, 0, longest), atMost(c.Visited, climb.Length), atMost(c.Cargo, len(climb.Start{}.Cargo)),
		atMost(c.Tallies, world.MaxPlayers), atMost(c.Names, world.MaxPlayers),
	}
	for _, name := range c.Cargo {
		if !slices.Contains(prefabs, strings.ToLower(name)) {
			problems = append(problems, fmt.Errorf("there is no prefab %s", jsontree.Quote(name)))
		}
	}
	for _, t := range c.Tallies {
		if min(t.Hauled, t.Felled, t.Rescues, t.Falls, t.Knockdowns, t.LeftBehind, t.Gold) < 0 {
			problems = append(problems, errors.New("a count cannot be negative"))
		}
		if within(t.Seat, 1, world.MaxPlayers) != nil {
			problems = append(problems, fmt.Errorf(`a tally needs a "seat" from 1 to %d`, world.MaxPlayers))
		}
	}
	return errors.Join(problems...)
}

func within[T int | int32 | float32](value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%v is not from %v to %v", value, least, most)
	}
	return nil
}

func atMost[T any](list []T, most int) error {
	if len(list) > most {
		return fmt.Errorf("the list is past the limit of %d", most)
	}
	return nil
}

// Slot is a climb, and the file that it is kept in. A new one has no file until [Book.Keep].
type Slot struct {
	Climb
	Saved time.Time
	Pack  string // where the crags of a packed climb were when it was read

	// These belong to the goroutine that writes.
	path, text string // as this game last read or wrote it
}

func (b *Book) readSlot(path string) (*Slot, error) {
	read, err := load(b.climbs, path)
	for _, key := range []string{"seed", "crag"} {
		if value := jsontree.Get(read.Text, jsontree.Path{key}); err == nil && (value == "" || value == "null") {
			err = problem.Place{File: path, Line: 1}.Errorf("this is no saved climb, as it has no %q", key)
		}
	}
	if err != nil {
		return nil, leftAlone(err)
	}
	slot := &Slot{Climb: read.Value, Pack: packBeside(path), path: path, text: read.Text}
	slot.Save.Seed = uint64(*cmp.Or(slot.Seed, new(Seed)))
	slot.Level = builtInCase(slot.Level)
	for i, level := range slot.Visited {
		slot.Visited[i] = builtInCase(level)
	}
	if info, err := os.Stat(path); err == nil {
		slot.Saved = info.ModTime()
	}
	return slot, read.Unknown
}

func packBeside(save string) string {
	return strings.TrimSuffix(save, filepath.Ext(save)) + assets.PackExtension
}

// builtInCase spells a built-in level's name as the game does. A file's stays as it is.
func builtInCase(level string) string {
	if filepath.Ext(level) != "" {
		return level
	}
	return strings.ToLower(level)
}

// Is reports whether two slots hold the same climb, at the same point.
func (s *Slot) Is(other *Slot) bool { return encode(s.Climb) == encode(other.Climb) }

// isOurs reports whether a slot's file is there, and nobody else has changed it.
func (s *Slot) isOurs() bool {
	text, err := safefile.ReadText(s.path, jsonfile.MaxBytes)
	return err == nil && string(text) == s.text
}

// Keep saves how far a slot's climb has got in a level. If another game or a person has changed its file, it takes a
// new one.
func (b *Book) Keep(slot *Slot, level *assets.Level, save climb.Save, names []string) {
	const failed = "the climb was not saved: %w"
	before := encode(slot.Climb)
	slot.Format = format
	slot.Seed = new(Seed(save.Seed))
	slot.Save = save
	slot.Names = names
	after := encode(slot.Climb)
	b.later(func() error {
		if !slot.isOurs() {
			slot.path = safefile.FreeName(filepath.Join(b.folder, fmt.Sprint("climb-", save.Seed)), ".json")
			slot.text = ""
			if err := slot.writePack(level); err != nil {
				return fmt.Errorf(failed, err)
			}
		}
		text := jsontree.Merge(slot.text, before, after)
		if err := safefile.Write(slot.path, []byte(text)); err != nil {
			return fmt.Errorf(failed, err)
		}
		slot.text = text
		return nil
	})
}

func (s *Slot) writePack(level *assets.Level) error {
	if !s.Packed {
		return nil
	}
	pack, err := level.Pack()
	if err != nil {
		return err
	}
	return safefile.Write(packBeside(s.path), pack)
}

// Drop deletes the files of a climb that is over, unless another game or a person has changed its save.
func (b *Book) Drop(slot *Slot) {
	b.Climbs = slices.DeleteFunc(b.Climbs, func(other *Slot) bool { return other == slot })
	b.later(func() error {
		if !slot.isOurs() {
			return nil
		}
		if slot.Packed {
			_ = os.Remove(packBeside(slot.path)) // It may have been lost already.
		}
		return os.Remove(slot.path)
	})
}

func encode[T Climb | Progress](file T) string {
	text, _ := json.MarshalIndent(file, "", "\t") // Its numbers have been checked, or come from a frame.
	return string(text)
}
