package replay

import (
	"maps"
	"slices"
	"strings"

	"tumbledown/sim/world"
)

func (e *encoder) segment(s *Segment, first world.Tick) {
	e.fixed(uint64(first))
	e.count(s.Players)
	e.blob(s.Snapshot)
	e.flag(s.SameLevel)
	if s.SameLevel {
		return
	}
	e.text(s.Level.Name[strings.LastIndexAny(s.Level.Name, `/\`)+1:]) // Its folder may hold the user's name.
	e.blob(s.Level.Text)
	e.count(len(s.Files))
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		e.text(name)
		e.blob(s.Files[name])
	}
}

func (d *decoder) segment(before *Segment) (s *Segment, first world.Tick) {
	first, s = world.Tick(d.fixed()), &Segment{Files: map[string][]byte{}}
	s.Players = d.upTo(world.MaxPlayers)
	if snapshot := d.text(); snapshot != "" {
		s.Snapshot = []byte(snapshot)
	}
	s.SameLevel = d.flag()
	if s.SameLevel {
		d.bad = d.bad || before == nil
		if !d.bad {
			s.Level = before.Level
			s.Files = before.Files
		}
		return s, first
	}
	s.Level.Name = d.text()
	s.Level.Text = []byte(d.text())
	for range d.length() {
		name := d.text()
		s.Files[name] = []byte(d.text())
	}
	return s, first
}
