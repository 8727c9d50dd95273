package replay

import (
	"github.com/zeebo/xxh3"

	"tumbledown/sim/world"
)

// A checksum says that a tick differs, but not where. So a replay also keeps one byte of hash
// for each field of the state, at the cost of only those that changed since the last tick.

func digestFields(f *world.Frame, digests []byte) []byte {
	f.Walk(func(_ world.Spot, bits []byte) { digests = append(digests, byte(xxh3.Hash(bits))) })
	return digests
}

// locate returns the first field of f whose digest is not the recorded one. If all agree,
// the difference is inside the physics, or hides behind an equal byte, as one in 256 does.
func locate(f *world.Frame, recorded []byte) world.Difference {
	var first world.Spot
	index, found := 0, false
	f.Walk(func(spot world.Spot, bits []byte) {
		if !found && (index >= len(recorded) || recorded[index] != byte(xxh3.Hash(bits))) {
			first, found = spot, true
		}
		index++
	})
	return f.DifferenceAt(first)
}

// fields writes how many digests there are, and then each that changed, after its distance from the one before.
func (e *encoder) fields(digests, last []byte) {
	e.count(len(digests))
	previous := -1
	for i, digest := range digests {
		if i >= len(last) || digest != last[i] {
			e.count(i - previous)
			e.byte(digest)
			previous = i
		}
	}
	e.count(0)
}

// fields turns the last tick's digests into this one's.
func (d *decoder) fields(digests []byte) []byte {
	count := d.upTo(len(digests) + len(d.bytes))
	digests = append(digests, make([]byte, max(0, count-len(digests)))...)[:count]
	for i := -1; ; {
		distance := d.upTo(count - 1 - i)
		if distance == 0 {
			return digests
		}
		i += distance
		digests[i] = d.byte()
	}
}
