//go:build cgo

package gfx

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

// standIns are occluders that cast shadows for the walls and floors that they fill, with 12 triangles for hundreds.
type standIns struct {
	cube      *Mesh
	instances []Instance
	boxes     []cull.Box // of those, relative to the camera
}

func newStandIns() standIns {
	corners := make([]gpuVertex, 8)
	for i := range corners {
		corners[i].position = mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i&4/2 - 1)}
	}
	var indices []uint32
	for _, face := range [...][4]uint32{
		{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6},
	} {
		indices = append(indices, face[0], face[1], face[2], face[0], face[2], face[3])
	}
	return standIns{cube: new(Store).newPage(len(corners), len(indices)).add(corners, indices)}
}

// gather keeps those of a scene's occluders that a shadow map covers.
func (s *standIns) gather(scene *Scene, covered *cull.Frustum) {
	s.instances = s.instances[:0]
	s.boxes = s.boxes[:0]
	for i := range scene.Occluders {
		box := cull.Cube.Transformed(&scene.Occluders[i])
		box.Centre = box.Centre.Sub(scene.Camera.Position)
		if covered.Intersects(box) {
			s.instances = append(s.instances, Instance{Mesh: s.cube, Material: oneSided, Transform: scene.Occluders[i]})
			s.boxes = append(s.boxes, box)
		}
	}
}

// casterFor returns an occluder whose box is a drawable's to within some metres, or else the drawable.
func (s *standIns) casterFor(t *drawable, tolerance float32) drawable {
	if t.box.Half.Len() > 4*tolerance { // Anything matches a small one.
		for i := range s.boxes {
			if s.boxes[i].Matches(t.box, tolerance) {
				return drawable{Instance: &s.instances[i], box: s.boxes[i]}
			}
		}
	}
	return *t
}
