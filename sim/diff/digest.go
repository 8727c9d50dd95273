package diff

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/cursor"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/internal/schema"
	"tumbledown/sim/world"
)

// Digester sums up each tick of a run by what has changed in it, so that two runs can be compared without their
// frames. Unlike [world.Frame.Checksum], it spends nothing on what is at rest.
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
	entity  uint32 // its index, or the shortHash of a config's name
	field   int
}

// The sections of a digest. A component's is firstComponent plus the shortHash of its name.
const (
	matchSection = iota
	bodySection
	configSection
	firstComponent
)

// NewDigester returns a digester for the ticks after f.
func NewDigester(f *world.Frame) *Digester {
	return &Digester{
		configs: ecs.NewWatcher(f.Configs()), entities: ecs.NewWatcher(f.Stores()), sections: sectionsOf(f),
	}
}

// shortHash takes three bytes in a digest. If two are ever the same, a difference is still found, but may be misnamed.
func shortHash(name string) int { return int(xxh3.HashString(name) >> 44) }

func sectionsOf(f *world.Frame) (sections []int) {
	for _, kind := range f.Stores().Kinds() {
		sections = append(sections, firstComponent+shortHash(f.Library().Game().NameOf(kind)))
	}
	return sections
}

// configKey goes by the field's path, since the place of a system's switch depends on the other systems.
func configKey(f *world.Frame, config ecs.Entity, path string) key {
	return key{configSection, uint32(shortHash(configName(f, config))), shortHash(path)}
}

// Append appends the digest of a frame, which must be the tick after the last.
func (d *Digester) Append(b []byte, f *world.Frame) []byte {
	d.hash = 0
	d.keys = d.keys[:0]
	d.hashes = d.hashes[:0]

	if f.Entered() == f.Tick { // Nothing of the last level compares with this one.
		*d = *NewDigester(f)
		d.add(key{section: matchSection, field: 1}, f.Checksum())
	}
	var match [32]byte
	d.add(key{section: matchSection}, xxh3.Hash(f.AppendMatch(match[:0])))
	d.configs.Look(f.Configs(), func(c ecs.Change) {
		d.add(configKey(f, c.Entity, ecs.FieldPath(f.Configs().Kinds()[c.Kind], c.Field)), c.Hash)
	})
	d.entities.Look(f.Stores(), func(c ecs.Change) {
		d.add(key{d.sections[c.Kind], uint32(c.Entity), c.Field}, c.Hash)
	})
	for _, body := range f.Awake() {
		owner := uint32(f.Owner(body))
		for field, v := range motion(f, body) {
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
func Locate(f *world.Frame, ours, theirs []byte) Difference {
	a, b := changesIn(ours), changesIn(theirs)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(b) > 0 && !slices.ContainsFunc(a, func(c change) bool { return c.key == b[0].key }):
		return differenceAt(f, locationOf(f, b[0].key))
	case len(a) > 0:
		return differenceAt(f, locationOf(f, a[0].key))
	}
	return differenceAt(f, location{field: unknownField})
}

const unknownField = "unknown"

func locationOf(f *world.Frame, k key) location {
	owner := f.Stores().At(k.entity)
	switch kind := slices.Index(sectionsOf(f), k.section); {
	case k.section == matchSection:
		return location{field: matchField}
	case k.section == bodySection && k.field < len(bodyFields):
		return location{owner: owner, field: bodyFields[k.field]}
	case k.section == configSection:
		return configLocation(f, k)
	case kind >= 0:
		return location{owner: owner, field: ecs.FieldPath(f.Stores().Kinds()[kind], k.field)}
	}
	return location{field: unknownField}
}

// configLocation undoes configKey.
func configLocation(f *world.Frame, k key) location {
	found := location{field: unknownField}
	f.Configs().Walk(func(e ecs.Entity, path string, _ []byte) {
		if e != 0 && configKey(f, e, path) == k {
			found = location{e, true, path}
		}
	})
	return found
}
