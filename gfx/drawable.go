//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// A drawable is an instance, with what every pass asks of it.
type drawable struct {
	*Instance
	box          cull.Box // relative to the camera
	pose, morphs uint32   // where its pose begins in the frame's table, and how many morphs come first there
	underfoot    bool     // the floor hides it, and so most likely its shadow too
}

// prepareInstances finds the box and the pose of every instance.
func (r *Renderer) prepareInstances(scene *Scene) {
	r.drawables = r.drawables[:0]
	r.poses.rows = r.poses.rows[:0]
	for i := range scene.Instances {
		t := drawable{Instance: &scene.Instances[i]}
		bounds := t.Mesh.bounds
		if t.Mesh.rig != nil {
			bounds = r.poses.add(&t)
		}
		t.box = bounds.Transformed(&t.Transform)
		t.box.Centre = t.box.Centre.Sub(scene.Camera.Position)
		r.drawables = append(r.drawables, t)
	}
	if len(r.poses.rows) > 0 {
		gpu.Fill(gl.TEXTURE_BUFFER, r.poses.table.Buffer, r.poses.rows, gl.STREAM_DRAW)
		r.poses.table.Bind(poseUnit)
	}
}

func (t *drawable) mirrored() bool {
	mirrored := mirrors(&t.Transform)
	if t.Mesh.rig != nil && len(t.Joints) > 0 && mirrors(&t.Joints[0]) {
		return !mirrored
	}
	return mirrored
}

func mirrors(m *mgl32.Mat4) bool {
	return m[0]*(m[5]*m[10]-m[6]*m[9])+m[1]*(m[6]*m[8]-m[4]*m[10])+m[2]*(m[4]*m[9]-m[5]*m[8]) < 0
}

func (t *drawable) casts() bool { return !t.NoShadow && !t.underfoot && t.Material.Flutter == 0 }

// stretchSq returns the square of the most that the transform stretches any of the mesh's axes.
func (t *drawable) stretchSq() float32 {
	m := &t.Transform
	return max(m[0]*m[0]+m[1]*m[1]+m[2]*m[2], m[4]*m[4]+m[5]*m[5]+m[6]*m[6], m[8]*m[8]+m[9]*m[9]+m[10]*m[10])
}

// lodFor returns the coarsest level of the drawable's mesh that lacks no detail larger than so many metres.
func (t *drawable) lodFor(tolerance float32) (level int32) {
	if t.Mesh.coarse == nil {
		return 0
	}
	stretchSq := t.stretchSq()
	unseen := func(mesh *Mesh) bool { return mesh.lostDetail*mesh.lostDetail*stretchSq < tolerance*tolerance }
	for mesh := t.Mesh.coarse; mesh != nil && unseen(mesh); mesh = mesh.coarse {
		level++
	}
	return level
}

// An instanceData is a drawable as the vertex shader takes it.
type instanceData struct {
	rows         [3]mgl32.Vec4 // of the transform, which ends relative to the camera, or to the lamp that it shadows
	tint         mgl32.Vec3
	flash        float32
	lamps        uint32 // a bit for each that reaches it; in a lamp's shadow, which lamp that is
	mark         uint32 // 1 if it is highlighted; in a lamp's shadow, which face it falls on
	pose, morphs uint32
}

func (t *drawable) instanceData(origin mgl32.Vec3) instanceData {
	p := instanceData{tint: mgl32.Vec3{1, 1, 1}, flash: t.Flash, pose: t.pose, morphs: t.morphs}
	for i, m := 0, &t.Transform; i < 3; i++ {
		p.rows[i] = mgl32.Vec4{m[i], m[4+i], m[8+i], m[12+i] - origin[i]}
	}
	if t.Material.Tintable && t.Tint != (mgl32.Vec3{}) {
		p.tint = t.Tint
	}
	if t.Highlight {
		p.mark = 1
	}
	return p
}
