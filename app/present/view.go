package present

import (
	"cmp"
	"maps"
	"reflect"

	"tumbledown/app/present/particle"
	"tumbledown/assets"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Context is one drawn moment, and whose eyes it is seen through.
type Context struct {
	Level           *assets.Level
	Epoch           int // changes when Frame does not follow from the last, as on a restart
	Previous, Frame *world.Frame
	Blend           float32       // from Previous at 0 to Frame at 1
	Elapsed         float32       // seconds since the last update
	Events          []world.Event // since then
	Corrections     []Correction  // likewise
	Paused          bool

	Avatar     ecs.Entity // the local one, or zero
	Yaw, Pitch float32    // its look at this very moment, in degrees, which may be ahead of the frame's
	Players    [world.MaxPlayers]Player
	Spectator  *Spectator // if the local player only watches; Yaw and Pitch are then their camera's
	Talkers    []string   // the names of the spectators who are heard just now

	FieldOfView float32    // from top to bottom, in degrees; 0 is 65
	NoShake     bool       // the camera never shakes, dips or zooms
	FreeCamera  *geom.Pose // in place of the avatar's eyes; the avatar is then drawn like any other
	Selected    ecs.Entity // in the inspector
	Preview     string     // a clip that an editor has a character loop
	PreviewOn   ecs.Entity
}

// Player is the person behind an avatar.
type Player struct {
	Name           string  // may be empty
	Mouth          float32 // how far it is open, from 0 to 1
	Talking, Muted bool
	Audible        bool // they are within earshot
}

// Spectator is what somebody with no seat wants to see.
type Spectator struct {
	Followed ecs.Entity // a player's avatar, or zero to fly free
	Flight   geom.Vec3  // m/s
	SeatFree bool
}

// View is the moment on show, and all that is remembered only for show. Presenters read its fields, and of those
// they set only those from Camera on.
type View struct {
	Context
	Time   float32 // s by the clock, which runs on while the game is paused
	Played float32 // s of the game since the last update
	Cut    bool    // this moment does not follow from the last, so all that was under way is forgotten

	Camera     Camera
	AvatarDown bool // the local player cannot act, so the HUD shows no crosshair and no hint

	Frost        bool    // all that is static is glazed with ice
	CloudsLifted float32 // m by which the clouds lie higher than the level's fall_y would have them
	// Upcoming is the first frames of levels that may be entered. Each is made ready to draw ahead of time.
	Upcoming []*world.Frame

	presenters List
	tick       world.Tick // of the last update
	entered    world.Tick // likewise
	states     map[stateKey]any
	slips      map[ecs.Entity]Offset
	shake      shake
	particles  particle.System
	flashes    []flash
	styles     styles
	characters characters
	output     Output
	scene      Scene
}

// NewView returns a view that has seen nothing yet.
func NewView(presenters List) *View {
	return &View{
		presenters: presenters, states: map[stateKey]any{}, slips: map[ecs.Entity]Offset{},
		characters: characters{of: map[ecs.Entity]*Character{}, rigs: map[*world.Model]*rig{}},
	}
}

// Update moves the view on to a moment, through the presenters' stages up to Event.
func (v *View) Update(c Context) {
	v.begin(c)
	v.updateSlips()
	call(v.presenters, func(p *Presenter) func(*View) { return p.Place }, v)
	call(v.presenters, func(p *Presenter) func(*View) { return p.Animate }, v)
	v.poseCharacters()
	v.particles.Advance(v.Played)
	call(v.presenters, func(p *Presenter) func(*View) { return p.Update }, v)
	v.shakeCamera()
	if !v.Paused {
		call(v.presenters, func(p *Presenter) func(*View) { return p.Sound }, v)
	}
	v.fadeFlashes()
	for i := range v.Events {
		if v.entered == 0 || v.Events[i].Tick >= v.entered { // An earlier one is of the level before.
			v.answer(&v.Events[i])
		}
	}
	v.showFlashes()
	v.Events = nil
	v.Corrections = nil
}

func (v *View) begin(c Context) {
	const longestStep, usualFieldOfView = 60, 65 // ticks, degrees
	ticks := c.Frame.Tick - v.tick
	v.Cut = v.Frame == nil || c.Level != v.Level || c.Epoch != v.Epoch || c.Frame.Entered() != v.entered ||
		ticks < 0 || ticks > longestStep
	v.entered = c.Frame.Entered()
	if c.Previous != nil && c.Previous.Entered() != v.entered {
		c.Previous = c.Frame
	}
	v.Played = max(0, (float32(ticks)+c.Blend-v.Blend)*world.Dt)
	v.Time += c.Elapsed
	v.tick = c.Frame.Tick
	v.Context = c
	v.FieldOfView = cmp.Or(c.FieldOfView, usualFieldOfView)
	v.AvatarDown = false
	v.Frost = false
	v.Upcoming = v.Upcoming[:0]
	v.CloudsLifted = 0
	if v.Cut {
		v.forget()
	}
	maps.DeleteFunc(v.states, func(key stateKey, _ any) bool {
		return key.entity != 0 && !v.Frame.Stores().Alive(key.entity)
	})
	v.resetCamera()
	v.styles.reset()
	v.characters.reset()
	v.output.reset()
}

func (v *View) forget() {
	v.Played = 0
	v.Corrections = nil
	v.shake = shake{}
	v.flashes = v.flashes[:0]
	v.particles.Clear()
	clear(v.states)
	clear(v.slips)
	clear(v.characters.of)
	clear(v.characters.rigs)
}

func (v *View) answer(event *world.Event) {
	for i := range v.presenters {
		if answer := v.presenters[i].Event; answer != nil {
			answer(v, event)
		}
	}
}

type stateKey struct {
	of     reflect.Type
	entity ecs.Entity
}

// State returns what a presenter remembers about an entity, or with zero about the whole view. The presenter brings a
// type of its own. The value starts as zero, and is dropped when its entity goes or the view is cut.
func State[T any](v *View, e ecs.Entity) *T {
	key := stateKey{reflect.TypeFor[T](), e}
	state, found := v.states[key].(*T)
	if !found {
		state = new(T)
		v.states[key] = state
	}
	return state
}

// Traits returns what the presenters know of an entity.
func (v *View) Traits(e ecs.Entity) Traits { return v.presenters.Traits(v.Frame, e) }

// Ease returns the share of the way to go in this update, for something that closes in at a rate per second of the
// clock.
func (v *View) Ease(rate float32) float32 { return 1 - geom.Exp(-rate*v.Elapsed) }

// Since returns the seconds of the game from the end of a tick to the moment on show.
// They are negative while that tick is still being blended in.
func (v *View) Since(tick world.Tick) float32 {
	return (float32(v.Frame.Tick-tick) + v.Blend - 1) * world.Dt
}

// Phase returns some seconds that differ from one entity to the next, to keep their motions out of step.
func Phase(e ecs.Entity) float32 { return float32(uint32(e)%97) * 1.37 }

// MaterialOf returns the name of the material of an entity's collider, or of the first below it, or "".
func MaterialOf(f *world.Frame, e ecs.Entity) string {
	for member := range f.Family(e) {
		if collider := world.Colliders.Get(f, member); collider != nil {
			return collider.Material.String()
		}
	}
	return ""
}
