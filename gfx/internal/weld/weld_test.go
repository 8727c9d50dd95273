package weld

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestPointsMoveOnlyALittleAndEndWellApart(t *testing.T) {
	const within = 0.1
	random := rand.New(rand.NewPCG(1, 0))
	before := make([]mgl32.Vec3, 800)
	for i := range before {
		before[i] = mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
	}
	after := slices.Clone(before)
	Points(after, within)
	for i, p := range after {
		if moved := p.Sub(before[i]).Len(); moved > within {
			t.Fatalf("point %d moved %g", i, moved)
		}
		for _, q := range after[:i] {
			if p != q && p.Sub(q).Len() < within {
				t.Fatalf("%v and %v are both left", p, q)
			}
		}
	}
}

func TestABevelGoesAndItsFaceStays(t *testing.T) {
	points := []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -0.03, -0.03}}
	Points(points, 0.1)
	if left := Triangles(points, []uint32{0, 3, 1, 0, 1, 2}); !slices.Equal(left, []uint32{0, 1, 2}) {
		t.Errorf("got %v", left)
	}
}
