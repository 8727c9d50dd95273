package surface

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"
)

// Hash sums up the polygons, their links and their heights.
func (s *Surface) Hash() uint64 {
	var data []byte
	put := func(numbers ...int32) {
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		}
	}
	put(int32(math.Float32bits(s.unit)), int32(math.Float32bits(s.cellHeight)))
	for _, e := range s.Edges {
		put(e.From.X, e.From.Z, e.Next, e.Twin)
	}
	for _, p := range s.Polygons {
		put(p.detail.low, p.detail.high)
	}
	for _, t := range s.runs {
		put(t.x, t.y)
	}
	put(s.rows...)
	return xxh3.Hash(data)
}
