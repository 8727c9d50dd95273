package simplify

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestPointsMoveOnlyALittleAndEndWellApart(t *testing.T) {
	const within = 0.1
	random := rand.New(rand.NewPCG(1, 0))
	before, indices := make([]mgl32.Vec3, 801), make([]uint32, 801)
	for i := range before {
		before[i] = mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
		indices[i] = uint32(i)
	}
	m := New(before, indices)
	m.Weld(within)
	for i := range indices {
		p := m.Position(uint32(i))
		if moved := p.Sub(before[i]).Len(); moved > within {
			t.Fatalf("point %d moved %g", i, moved)
		}
		for other := range uint32(i) {
			if q := m.Position(other); p != q && p.Sub(q).Len() < within {
				t.Fatalf("%v and %v are both left", p, q)
			}
		}
	}
}

func TestABevelGoesAndItsFaceStaysWhereItIsOnce(t *testing.T) {
	points := []mgl32.Vec3{{0, -0.03, -0.03}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0.05, 0.05, 0}}
	m := New(points, []uint32{1, 0, 2, 1, 2, 3, 2, 3, 4})
	m.Weld(0.1)
	if !slices.Equal(m.Triangles, [][3]uint32{{1, 2, 3}}) || m.Position(1) != points[1] {
		t.Errorf("got %v, from %v", m.Triangles, m.Position(1))
	}
}

// A heap is cubes, each of which has its faces in the order -X, +X, -Y, +Y, -Z, +Z.
type heap struct {
	positions []mgl32.Vec3
	indices   []uint32
}

func (h *heap) add(low mgl32.Vec3, side float32, faces int) {
	first := uint32(len(h.positions))
	for i := range 8 {
		h.positions = append(h.positions,
			low.Add(mgl32.Vec3{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)}.Mul(side)))
	}
	for _, q := range [][4]uint32{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1},
		{4, 5, 7, 6}}[:faces] {
		h.indices = append(h.indices, first+q[0], first+q[1], first+q[2], first+q[0], first+q[2], first+q[3])
	}
}

func TestOnlyWhatAClosedSolidCoversIsBuried(t *testing.T) {
	for _, c := range []struct {
		name          string
		faces, buried int // of the large cube; triangles
		small         mgl32.Vec3
	}{
		{"a small cube stands on a large one", 6, 2, mgl32.Vec3{0.2, 1, 0.2}},
		{"it hangs over the edge", 6, 0, mgl32.Vec3{0.2, 1, 0.75}},
		{"it floats", 6, 0, mgl32.Vec3{0.2, 1.1, 0.2}},
		{"it is inside", 6, 12, mgl32.Vec3{0.2, 0.2, 0.2}},
		{"it is inside one with two open ends", 4, 0, mgl32.Vec3{0.2, 0.2, 0.2}},
	} {
		var h heap
		h.add(mgl32.Vec3{}, 1, c.faces)
		h.add(c.small, 0.5, 6)
		m := New(h.positions, h.indices)
		if buried := m.TakeBuried(0.02); len(buried) != c.buried || len(m.Triangles) != len(h.indices)/3-c.buried {
			t.Errorf("%s: %d triangles are buried, and %d are left", c.name, len(buried), len(m.Triangles))
		}
	}
}

func TestMortarStaysAndGoesLast(t *testing.T) {
	var h heap
	h.add(mgl32.Vec3{}, 8, 6)
	for i := range 64 {
		h.add(mgl32.Vec3{float32(i % 8), float32(i / 8), 8}, 1, 6)
	}
	m := New(h.positions, h.indices)
	mortar := slices.Clone(m.Triangles[:12])
	m.TakeBuried(0.02)
	if last := m.Triangles[len(m.Triangles)-12:]; !slices.Equal(last, mortar) {
		t.Errorf("the last are %v", last)
	}
}

func TestSpacingIsThatOfTheStonesAndNotOfTheMortar(t *testing.T) {
	var h heap
	h.add(mgl32.Vec3{}, 4, 6)
	if spacing := New(h.positions, h.indices).Spacing(); spacing < 5 {
		t.Errorf("a cube's is %g", spacing)
	}
	for i := range 16 {
		h.add(mgl32.Vec3{float32(i % 4), float32(i / 4), 4}, 1, 6)
	}
	if spacing := New(h.positions, h.indices).Spacing(); spacing > 1.5 {
		t.Errorf("faced with stones, it is %g", spacing)
	}
}

func TestWhatBarelySticksOutIsBuriedOnlyByAWiderMargin(t *testing.T) {
	var h heap
	h.add(mgl32.Vec3{}, 1, 6)
	h.add(mgl32.Vec3{0.2, 0.515, 0.2}, 0.5, 6)
	m := New(h.positions, h.indices)
	if deep, shallow := m.TakeBuried(0.002), m.TakeBuried(0.02); len(deep) != 2 || len(shallow) != 8 {
		t.Errorf("%d triangles are wholly buried, and %d nearly", len(deep), len(shallow))
	}
}
