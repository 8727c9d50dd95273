//go:build cgo

package meshes

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/sim/fracture"
	"tumbledown/sim/geom"
)

func TestHalfAHollowBallIsAClosedBowl(t *testing.T) {
	vertices, indices := capsule(1, 2)
	cut := []fracture.Plane{{Normal: geom.V(0.3, 1, 0).Unit()}}
	bowl := cutSurface(gfx.Surface{Vertices: vertices, Indices: indices}, cut, 0.1, true)
	var area mgl32.Vec3 // which comes to nothing over a closed surface
	var volume float32
	for corners := range slices.Chunk(bowl.indices, 3) {
		a, b, c := bowl.vertices[corners[0]], bowl.vertices[corners[1]], bowl.vertices[corners[2]]
		area = area.Add(b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)))
		volume += a.Position.Dot(b.Position.Cross(c.Position)) / 6
	}
	const want = 2 * geom.Pi / 3 * (1 - 0.9*0.9*0.9)
	if area.Len() > 0.01 || mgl32.Abs(volume/want-1) > 0.05 {
		t.Errorf("its openings come to %v, and it holds %g, want %g", area, volume, want)
	}
}
