//go:build cgo

package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/view/internal/meshes"
	"tumbledown/app/view/internal/particles"
	"tumbledown/assets"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

const usualFieldOfView = 65

// Context is one drawn moment, and whose eyes it is seen through.
type Context struct {
	Level           *assets.Level
	Epoch           int // changes when Frame does not follow from the last, as on a restart
	Previous, Frame *world.Frame
	Blend           float32      // from Previous at 0 to Frame at 1
	Elapsed         float32      // seconds since the last update
	Corrections     []Correction // since then

	Avatar     ecs.Entity // the local one, or zero
	Yaw, Pitch float32    // its look at this very moment, in degrees, which may be ahead of the frame's
	Selected   ecs.Entity // highlighted, as in the inspector
	FreeCamera *geom.Pose // in place of the avatar's eyes

	Style func(ecs.Entity) (hidden, highlighted bool) // for an editor; may be nil

	GhostPrevious, Ghost *world.Frame // another run of the same ticks, or nil

	Mouths [world.MaxPlayers]float32 // how far each player's is open, from 0 to 1

	FieldOfView float32 // from top to bottom, in degrees; 0 is 65
	NoShake     bool    // the camera never shakes, dips or zooms
}

// View holds what is only for show: the camera's ease, strides and the like.
type View struct {
	Context // of the last update; only to be read

	meshes   *meshes.Cache
	meshesOf *assets.Level
	animator animator
	scene    gfx.Scene

	time   float32    // s by the clock, which runs on while the game is paused
	tick   world.Tick // of the last update
	played float32    // s of the game since then
	events []world.Event
	wonAt  world.Tick // or 0

	camera geom.Pose
	orbit  orbit
	glide  glide
	shake  shake
	target ecs.Entity
	slips  map[ecs.Entity]slip
	loads  []load
	rigs   map[*world.Model]*rig
	actors map[ecs.Entity]*actor
	ghosts *View

	stills    []still // in the order of the nodes
	particles particles.System
	flashes   []flash
	flames    map[*world.Model]geom.Box
}

// New returns a view that has seen nothing yet.
func New() *View {
	return &View{
		meshes: meshes.NewCache(), animator: newAnimator(), slips: map[ecs.Entity]slip{}, rigs: map[*world.Model]*rig{},
		actors: map[ecs.Entity]*actor{}, flames: map[*world.Model]geom.Box{},
	}
}

// Present has the next update answer an event.
func (v *View) Present(event world.Event) { v.events = append(v.events, event) }

// Update moves the view on to a moment. At one that does not follow from the last, it starts afresh.
func (v *View) Update(c Context) {
	const longestStep = 60 // ticks
	ticks := c.Frame.Tick - v.tick
	follows := v.Frame != nil && c.Level == v.Level && c.Epoch == v.Epoch && ticks >= 0 && ticks <= longestStep
	v.played = max(0, (float32(ticks)+c.Blend-v.Blend)*world.Dt)
	v.Context = c
	v.tick = c.Frame.Tick
	v.takeCamera()
	v.time += c.Elapsed
	if !follows {
		v.cut()
	}
	v.updateSlips()
	v.updateGlide()
	v.updateGrab()
	v.updateActors()
	v.updateCamera()
	v.updateGhosts()
	v.updateEffects()
	for i := range v.events {
		v.answer(&v.events[i])
	}
	v.events = v.events[:0]
}

func (v *View) answer(event *world.Event) {
	if event.Kind == objective.GameOver {
		v.wonAt = event.Tick
	}
	v.shakeFor(event)
	v.effectFor(event)
}

// cut forgets all that was under way.
func (v *View) cut() {
	v.played = 0
	v.wonAt = 0
	v.Corrections = nil
	v.loads = v.loads[:0]
	v.orbit = orbit{}
	v.glide = glide{}
	v.shake = shake{}
	v.flashes = v.flashes[:0]
	v.particles.Clear()
	v.forgetStills()
	clear(v.slips)
	clear(v.rigs)
	clear(v.flames)
	clear(v.actors)
}

// Time returns the seconds that have elapsed over all updates.
func (v *View) Time() float32 { return v.time }

// Scene returns what to draw for the last update, which is good until the next call. It puts the level's meshes
// on the card and frees those of the level before, so it belongs on the thread of a [gfx.Renderer].
// An error tells, once, of a texture that does not decode. The scene is then whole but for that texture.
func (v *View) Scene() (*gfx.Scene, error) {
	if v.meshesOf != v.Level {
		v.meshes.Clear()
		v.meshesOf = v.Level
		v.animator = newAnimator()
	}
	v.scene.Instances = v.scene.Instances[:0]
	v.scene.Lights = v.scene.Lights[:0]
	v.scene.Time = v.time
	v.scene.Camera = gfx.Camera{
		Position: vec(v.camera.Position), Orientation: quat(v.camera.Orientation), FieldOfView: v.fieldOfView(),
	}
	v.scene.Particles = v.scene.Particles[:0]
	v.scene.Occluders = v.scene.Occluders[:0]
	v.addSky()
	v.addLights()
	v.addEntities()
	v.addParticles()
	v.addWarnings()
	v.addKeys()
	v.addProbes()
	v.addGhosts()
	v.addHands()
	v.addFoot()
	return &v.scene, v.meshes.TakeFaults()
}

// ease returns the share of the way to go in this update, for something that closes in at a rate per second.
func (v *View) ease(rate float32) float32 { return 1 - geom.Exp(-rate*v.Elapsed) }

func vec(v geom.Vec3) mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

func quat(q geom.Quat) mgl32.Quat { return mgl32.Quat{W: q.W, V: vec(q.Vector())} }

func matrix(a geom.Affine) mgl32.Mat4 {
	return mgl32.Mat4FromCols(vec(a.Linear.X).Vec4(0), vec(a.Linear.Y).Vec4(0),
		vec(a.Linear.Z).Vec4(0), vec(a.Offset).Vec4(1))
}
