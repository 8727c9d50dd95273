//go:build cgo

package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/present"
	"tumbledown/app/present/skin"
	"tumbledown/app/view/internal/meshes"
	"tumbledown/assets"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// View is a [present.View], and the meshes that draw it.
type View struct {
	*present.View

	// Filter is for an editor, and may be nil.
	Filter func(ecs.Entity) (hidden, highlighted bool)
	// Ghost is another run of the same ticks, or nil. Set it before an update.
	GhostPrevious, Ghost *world.Frame

	presenters present.List
	meshes     *meshes.Cache
	meshesOf   *assets.Level
	rehearsed  map[*world.Library]bool
	animator   animator
	ghosts     *View
	scene      gfx.Scene

	stills []still // in the order of the nodes
	flames map[*world.Model]geom.Box
}

// New returns a view that has seen nothing yet.
func New(presenters present.List) *View {
	return &View{
		View: present.NewView(presenters), presenters: presenters,
		meshes: meshes.NewCache(), animator: newAnimator(), flames: map[*world.Model]geom.Box{},
		rehearsed: map[*world.Library]bool{},
	}
}

// Update moves the view on to a moment. At one that does not follow from the last, it starts afresh.
func (v *View) Update(c present.Context) {
	frost := v.Frost
	v.View.Update(c)
	if v.Cut || v.Frost != frost {
		v.forgetStills()
		clear(v.flames)
	}
	v.updateGhosts()
}

// Scene returns what to draw for the last update, which is good until the next call. It puts the level's meshes
// on the GPU and frees those of the level before, so it belongs on the thread of a [gfx.Renderer].
// An error tells, once, of a texture that does not decode. The scene is then whole but for that texture.
func (v *View) Scene() (*gfx.Scene, error) {
	if v.meshesOf != v.Level {
		v.meshes.Clear()
		v.meshesOf = v.Level
		clear(v.rehearsed)
		v.animator = newAnimator()
	}
	s := &v.scene
	s.Instances = s.Instances[:0]
	s.Ahead = nil
	s.Lights = s.Lights[:0]
	s.Particles = s.Particles[:0]
	s.Occluders = s.Occluders[:0]
	s.Time = v.Time
	s.Camera = gfx.Camera{
		Position: vec(v.Camera.Position), Orientation: quat(v.Camera.Orientation), FieldOfView: v.Camera.FieldOfView,
	}
	added := v.Draw()
	v.addSky()
	v.addLights(&added.Particles)
	v.addEntities()
	v.addGhosts()
	v.addPresented(added)
	return s, v.meshes.TakeFaults()
}

func (v *View) addPresented(added *present.Scene) {
	for i := range added.Particles {
		p := &added.Particles[i]
		v.scene.Particles = append(v.scene.Particles, gfx.Particle{
			Position: vec(p.Position), Radius: p.Radius, Streak: vec(p.Streak), Hardness: p.Hardness,
			Color: mgl32.Vec3(p.Color), Opacity: p.Opacity, Glow: p.Glow,
		})
	}
	for _, rope := range added.Ropes {
		v.addRope(rope)
	}
	for _, rod := range added.Rods {
		v.addAlong(v.meshes.Rod(mgl32.Vec3(rod.Color)), rod.From, rod.To, rod.Radius)
	}
	for _, lamp := range added.Lamps {
		v.scene.Lights = append(v.scene.Lights, gfx.Light{
			Position: vec(lamp.Position), Color: mgl32.Vec3(lamp.Color), Range: lamp.Range, NoShadow: true,
		})
	}
	for _, text := range added.Texts {
		v.addText(text)
	}
	for _, limb := range added.Limbs {
		v.addSkin(limb, gfx.Instance{Tint: linear(v.Style(v.Avatar).Tint), NoShadow: true})
	}
	for _, part := range added.Parts {
		v.addPart(part.Part, part.Place, gfx.Instance{Tint: linear(part.Tint), NoShadow: part.NoShadow})
	}
}

func vec(v geom.Vec3) mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

func quat(q geom.Quat) mgl32.Quat { return mgl32.Quat{W: q.W, V: vec(q.Vector())} }

func matrix(a geom.Affine) mgl32.Mat4 { return skin.Matrix(a) }
