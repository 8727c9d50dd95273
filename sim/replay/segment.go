package replay

import (
	"maps"
	"slices"
	"strings"

	"tumbledown/sim/cursor"
	"tumbledown/sim/world"
)

func writeSegment(out *cursor.Writer, s *Segment, first world.Tick) {
	out.Uint64(uint64(first))
	out.Count(s.Players)
	out.Blob(s.Snapshot)
	out.Bool(s.SameLevel)
	if s.SameLevel {
		return
	}
	out.Text(s.Level.Name[strings.LastIndexAny(s.Level.Name, `/\`)+1:]) // Its folder may hold the user's name.
	out.Blob(s.Level.Text)
	out.Count(len(s.Files))
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		out.Text(name)
		out.Blob(s.Files[name])
	}
}

func readSegment(in *cursor.Reader, before *Segment) (s *Segment, first world.Tick) {
	first = world.Tick(in.Uint64())
	s = &Segment{Players: in.Count(world.MaxPlayers), Files: map[string][]byte{}}
	if snapshot := in.Text(); snapshot != "" {
		s.Snapshot = []byte(snapshot)
	}
	s.SameLevel = in.Bool()
	if s.SameLevel {
		if in.Require(before != nil) {
			s.Level = before.Level
			s.Files = before.Files
		}
		return s, first
	}
	s.Level.Name = in.Text()
	s.Level.Text = []byte(in.Text())
	for range in.Length() {
		name := in.Text()
		s.Files[name] = []byte(in.Text())
	}
	return s, first
}
