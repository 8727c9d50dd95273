package world

import (
	"encoding/binary"
	"math"
	"slices"

	"tumbledown/sim/cursor"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/internal/schema"
)

// Digester sums up each tick of a run by what has changed in it, so that two runs can be compared without their
// frames. Unlike [Frame.Checksum], it spends nothing on what is at rest.
//
// A digest is a hash of all the changes, a count, a key for each change, and a byte of each one's own hash. The keys
// stand together since they are much the same from tick to tick, and so compress well.
type Digester struct {
	configs, entities *ecs.Watcher
	sections          []int // of the kinds of component

	hash         uint64
	keys, hashes []byte
}

// key names a field of the state. It does not depend on what the level leaves unused of the game.
type key struct {
	section int
	entity  uint32 // its index, or a config's shortID
	field   int
}

// The sections of a digest. A component's is firstComponent plus its shortID.
const (
	matchSection = iota
	bodySection
	configSection
	firstComponent
)

// NewDigester returns a digester for the ticks after f.
func NewDigester(f *Frame) *Digester {
	return &Digester{
		configs: ecs.NewWatcher(f.configs), entities: ecs.NewWatcher(f.entities), sections: f.library.game.sections(),
	}
}

// shortID takes three bytes in a digest. If two are ever the same, a difference is still found, but may be misnamed.
func shortID(id uint64) int { return int(id >> 44) }

func (g *Game) sections() (sections []int) {
	for _, kind := range g.components {
		sections = append(sections, firstComponent+shortID(g.definitionOf(kind).id()))
	}
	return sections
}

// configKey knows the switch of a system by that system, and not by its place.
func (l *Library) configKey(c *config, field int) key {
	if c.entity == l.systems && field > 0 {
		field = 1 + shortID(l.game.switchIDs[field-1])
	}
	return key{configSection, uint32(shortID(c.id)), field}
}

// Append appends the digest of a frame, which must be the tick after the last.
func (d *Digester) Append(b []byte, f *Frame) []byte {
	d.hash = 0
	d.keys = d.keys[:0]
	d.hashes = d.hashes[:0]

	d.add(key{section: matchSection}, schema.Mix(uint64(f.Tick), uint64(bit(f.ObjectiveComplete))))
	d.configs.Look(f.configs, func(c ecs.Change) {
		d.add(f.library.configKey(f.library.configAt(c.Entity), c.Field), c.Hash)
	})
	d.entities.Look(f.entities, func(c ecs.Change) {
		d.add(key{d.sections[c.Kind], uint32(c.Entity), c.Field}, c.Hash)
	})
	for _, body := range f.Awake() {
		owner := uint32(f.Owner(body))
		for field, v := range f.motion(body) {
			d.add(key{bodySection, owner, field}, hashVector(v))
		}
	}

	b = binary.LittleEndian.AppendUint64(b, d.hash)
	b = binary.AppendUvarint(b, uint64(len(d.hashes)))
	return append(append(b, d.keys...), d.hashes...)
}

func (d *Digester) add(k key, hash uint64) {
	d.keys = binary.AppendUvarint(d.keys, uint64(k.section))
	d.keys = binary.AppendUvarint(d.keys, uint64(k.entity))
	d.keys = binary.AppendUvarint(d.keys, uint64(k.field))
	d.hashes = append(d.hashes, byte(hash>>56))
	d.hash = schema.Mix(d.hash, hash)
}

func hashVector(v geom.Vec3) uint64 {
	across := uint64(math.Float32bits(v.X))<<32 | uint64(math.Float32bits(v.Z))
	return schema.Mix(schema.Mix(0, across), uint64(math.Float32bits(v.Y)))
}

// change is one of a digest's.
type change struct {
	key
	hash byte
}

// changesIn reads a digest, which may come from anywhere, as far as it makes sense.
func changesIn(digest []byte) []change {
	in := cursor.NewReader(digest)
	in.Uint64() // the hash of all
	changes := make([]change, in.Length())
	for i := range changes {
		changes[i].key = key{in.Count(math.MaxInt32), uint32(in.Count(math.MaxInt32)), in.Count(math.MaxInt32)}
	}
	for i := range changes {
		changes[i].hash = in.Byte()
	}
	return changes
}

// Locate names the first field in which f's digest differs from another run's. A field is known by one byte of hash,
// so one time in 256 it names the next that differs, or none.
func (f *Frame) Locate(ours, theirs []byte) Difference {
	a, b := changesIn(ours), changesIn(theirs)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(b) > 0 && !slices.ContainsFunc(a, func(c change) bool { return c.key == b[0].key }):
		return f.differenceAt(f.spotOf(b[0].key))
	case len(a) > 0:
		return f.differenceAt(f.spotOf(a[0].key))
	}
	return f.differenceAt(spot{field: unknownField})
}

const unknownField = "unknown"

func (f *Frame) spotOf(k key) spot {
	owner := f.entities.At(k.entity)
	switch kind := slices.Index(f.library.game.sections(), k.section); {
	case k.section == matchSection:
		return spot{field: matchField}
	case k.section == bodySection && k.field < len(bodyFields):
		return spot{owner: owner, field: bodyFields[k.field]}
	case k.section == configSection:
		return f.library.configSpot(k)
	case kind >= 0:
		return spot{owner: owner, field: ecs.FieldPath(f.entities.Kinds()[kind], k.field)}
	}
	return spot{field: unknownField}
}

// configSpot undoes configKey.
func (l *Library) configSpot(k key) spot {
	index := slices.IndexFunc(l.configs, func(c config) bool { return shortID(c.id) == int(k.entity) })
	if index < 0 {
		return spot{field: unknownField}
	}
	c, field := l.configs[index], k.field
	if c.entity == l.systems {
		field = 1 + slices.IndexFunc(l.game.switchIDs, func(id uint64) bool { return 1+shortID(id) == k.field })
	}
	return spot{c.entity, true, ecs.FieldPath(c.kind, field)}
}
