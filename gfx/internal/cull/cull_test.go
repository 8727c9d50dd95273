package cull_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

func TestNoBoxWithAPointInViewIsCulledAndMostOthersAre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vector := func(most float32) mgl32.Vec3 {
		return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(most)
	}
	toClip := mgl32.Perspective(1, 1.5, 0.1, 30).Mul4(mgl32.HomogRotate3DY(0.7))
	frustum, box := cull.NewFrustum(toClip), cull.Between(mgl32.Vec3{0, 0, 0}, mgl32.Vec3{2, 2, 2})
	seen, kept := 0, 0
	for range 5000 {
		transform := mgl32.Translate3D(vector(30).Elem()).
			Mul4(mgl32.HomogRotate3D(6*random.Float32(), vector(1).Normalize())).
			Mul4(mgl32.Scale3D(vector(2).Elem()))
		touches := frustum.Intersects(box.Transformed(&transform))
		if touches {
			kept++
		}
		for range 30 {
			p := toClip.Mul4(transform).Mul4x1(box.Centre.Add(vector(1)).Vec4(1))
			if max(mgl32.Abs(p[0]), mgl32.Abs(p[1]), mgl32.Abs(p[2])) < p[3] {
				seen++
				if !touches {
					t.Fatalf("culled a box in view, at %v", transform)
				}
				break
			}
		}
	}
	if seen < 100 || kept > 2*seen {
		t.Errorf("kept %d boxes, of which %d are in view", kept, seen)
	}
}
