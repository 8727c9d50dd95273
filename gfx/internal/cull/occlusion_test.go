package cull

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// A wall that passes beside the camera, and so reaches behind it, hides what is beyond its plane and nothing else.
func TestAScreenHidesWhatIsBeyondAWallAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	var screen OcclusionBuffer
	hidden := 0
	for range 200 {
		turn := mgl32.HomogRotate3DY(between(-1.2, 1.2))
		screen.Clear(1, 0.6)
		for _, side := range []float32{-1, 1} { // in two halves, which must leave no crack
			half := turn.Mul4(mgl32.Translate3D(500*side, 0, -3)).Mul4(mgl32.Scale3D(500, 500, 0.4))
			screen.AddOccluder(&half)
		}
		for range 50 {
			depth := between(1, 12)
			box := Box{
				mgl32.Vec3{between(-0.8, 0.8) * depth, between(-0.5, 0.5) * depth, -depth}, mgl32.Vec3{0.2, 0.2, 0.2},
			}
			beyond := -turn.Transpose().Mul4x1(box.Centre.Vec4(1)).Z() - 2.6
			hides := screen.Occludes(box)
			if hides && beyond < 0.2 || !hides && beyond > 2 {
				t.Fatalf("a box %g m beyond the wall's face: hidden is %v", beyond, hides)
			}
			if hides {
				hidden++
			}
		}
	}
	if hidden < 1000 {
		t.Errorf("only %d were hidden", hidden)
	}
}
