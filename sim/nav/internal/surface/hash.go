package surface

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"
)

// Hash sums up the polygons, their heights, and the ways between them.
func (s *Surface) Hash() uint64 {
	var data []byte
	put := func(numbers ...int32) {
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		}
	}
	put(int32(math.Float32bits(s.CellSize)), int32(math.Float32bits(s.CellHeight)))
	s.InOrder(func(slot int32, t *Joined) {
		for i, e := range t.Edges {
			put(e.From.X, e.From.Z, e.Y, e.Next, s.Twin(Ref{slot, int32(i)}).Index)
		}
		for _, p := range t.Polygons {
			put(p.detail.low, p.detail.high)
		}
		for _, run := range t.runs {
			put(run.x, run.y)
		}
		put(t.rows[1:]...)
		for _, links := range s.Links(slot) {
			for _, l := range links {
				put(l.From.At.X, l.From.At.Z, l.From.Polygon, l.To.At.X, l.To.At.Z, l.To.Polygon)
			}
		}
	})
	return xxh3.Hash(data)
}
