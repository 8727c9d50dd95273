//go:build cgo

package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/view/internal/meshes"
	"tumbledown/assets"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Context is one drawn moment, and whose eyes it is seen through.
type Context struct {
	Level           *assets.Level
	Previous, Frame *world.Frame
	Blend           float32 // from Previous at 0 to Frame at 1
	Elapsed         float32 // seconds since the last update

	Avatar     ecs.Entity // the local one, or zero
	Yaw, Pitch float32    // its look at this very moment, in degrees, which may be ahead of the frame's
	Selected   ecs.Entity // highlighted for the inspector
	FreeCamera *geom.Pose // in place of the avatar's eyes

	Mouths [world.MaxPlayers]float32 // how far each player's is open, from 0 to 1
}

// View holds what is only for show: the camera's ease, strides and the like.
type View struct {
	Context
	meshes   *meshes.Cache
	animator animator
	scene    gfx.Scene
	err      error // the first mesh that could not be drawn

	time    float32
	camera  geom.Pose
	orbit   orbit
	glide   glide
	shake   float32
	reach   float32 // how far the arms are raised to carry, from 0 to 1
	target  ecs.Entity
	strides map[ecs.Entity]*stride
}

// New returns a view that draws with a renderer.
func New(renderer *gfx.Renderer) *View {
	return &View{meshes: meshes.NewCache(renderer), strides: map[ecs.Entity]*stride{}}
}

// Present answers an event.
func (v *View) Present(event world.Event) { v.shakeFor(event) }

// Update moves the view on to a moment.
func (v *View) Update(c Context) {
	v.Context = c
	v.takeCamera()
	v.time += c.Elapsed
	v.updateStrides()
	v.updateGrab()
	v.updateCamera()
}

// Scene returns what to draw for the last update. It is good until the next call.
func (v *View) Scene() (*gfx.Scene, error) {
	v.scene.Instances, v.scene.Lights, v.scene.Time = v.scene.Instances[:0], v.scene.Lights[:0], v.time
	v.scene.Camera = gfx.Camera{Position: vec(v.camera.Position), Orientation: quat(v.camera.Orientation), FieldOfView: fieldOfView}
	v.addSky()
	v.addLights()
	for e, node := range world.Nodes.All(v.Frame) {
		v.addEntity(e, node)
	}
	v.addProbes()
	v.addHands()
	v.addFoot()
	return &v.scene, v.err
}

// pose returns where an entity is between the two ticks.
func (v *View) pose(e ecs.Entity) geom.Pose {
	const teleport = 3 // metres in one tick: a move that must not be drawn as a flight
	now := v.Frame.Pose(e)
	if !v.Previous.Stores().Alive(e) {
		return now
	}
	before := v.Previous.Pose(e)
	if before == now || before.Position.Distance(now.Position) > teleport {
		return now
	}
	return before.Lerp(now, v.Blend)
}

// ease returns the share of the way to go in this update, for something that closes in at a rate per second.
func (v *View) ease(rate float32) float32 { return 1 - geom.Exp(-rate*v.Elapsed) }

func vec(v geom.Vec3) mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

func quat(q geom.Quat) mgl32.Quat { return mgl32.Quat{W: q.W, V: vec(q.Vector())} }

func matrix(a geom.Affine) mgl32.Mat4 {
	return mgl32.Mat4FromCols(vec(a.Linear.X).Vec4(0), vec(a.Linear.Y).Vec4(0), vec(a.Linear.Z).Vec4(0), vec(a.Offset).Vec4(1))
}
