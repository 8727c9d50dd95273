package wire

import (
	"math"

	"tumbledown/sim/world"
)

// Epoch numbers a room's restarts and changes of level, so that what belongs to an earlier one is known.
type Epoch uint32

func (s *Epoch) code(c *coder) { count(c, s, math.MaxUint32) }

// Entry is a file of a level.
type Entry struct {
	Name string
	Size int
	Hash Hash
}

// Level lists the files of a level that the client does not have loaded. The first is its text.
type Level struct {
	Epoch Epoch
	Files []Entry
}

func (m *Level) code(c *coder) {
	m.Epoch.code(c)
	total := int64(0)
	list(c, &m.Files, MaxFiles, func(e *Entry) {
		c.text(&e.Name, MaxLevelPath)
		count(c, &e.Size, MaxFile)
		c.fixed(e.Hash[:])
		total += int64(e.Size)
	})
	c.require(len(m.Files) > 0 && total <= MaxLevel)
}

// Want asks for files, by their rising indexes.
type Want struct {
	Epoch Epoch
	Files []int
	From  int // bytes of the first, compressed, that the client has already
}

func (m *Want) code(c *coder) {
	m.Epoch.code(c)
	last := -1
	list(c, &m.Files, MaxFiles, func(index *int) {
		count(c, index, MaxFiles-1)
		c.require(*index > last)
		last = *index
	})
	count(c, &m.From, MaxPacked)
}

// File is the header of a blob that holds a compressed file.
type File struct {
	Epoch Epoch
	Index int
	From  int // bytes that are left out at its start
}

func (m *File) code(c *coder) {
	m.Epoch.code(c)
	count(c, &m.Index, MaxFiles-1)
	count(c, &m.From, MaxPacked)
}

// Ready says that a client has every file. It loads the level while the snapshot travels.
type Ready struct{ Epoch Epoch }

func (m *Ready) code(c *coder) { m.Epoch.code(c) }

// Begin says that every tick after this one will follow, and that its snapshot is on the way.
type Begin struct {
	Epoch  Epoch
	Tick   world.Tick
	Inputs Deltas // of that tick, from none
}

func (m *Begin) code(c *coder) {
	m.Epoch.code(c)
	count(c, &m.Tick, lastTick)
	m.Inputs.code(c)
}

// Snapshot is the header of a blob that holds a compressed frame.
type Snapshot struct {
	Epoch Epoch
	Tick  world.Tick
}

func (m *Snapshot) code(c *coder) {
	m.Epoch.code(c)
	count(c, &m.Tick, lastTick)
}

// Resync asks for a snapshot, because the checksum of a tick differed.
type Resync Snapshot

func (m *Resync) code(c *coder) { (*Snapshot)(m).code(c) }
