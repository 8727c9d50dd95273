package present

import (
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Presenter is all that a feature draws, plays and shows. Any field may be left out.
//
// The first nine are the stages of a drawn frame, in their order. Each stage is called for every presenter before
// the next begins. A presenter keeps what it must remember in [State].
type Presenter struct {
	Place   func(*View)               // moves things from where the frame has them, by [View.Displace]
	Animate func(*View)               // says what characters are doing, by [View.Animate]
	Update  func(*View)               // characters are posed by now; it may move the camera, emit and restyle
	Sound   func(*View)               // plays what no event tells of; not called while the game is paused
	Event   func(*View, *world.Event) // is called once for each new event, however often its tick is simulated
	Draw    func(*Scene)              // adds ropes, shapes and steady particles
	Marks   func(*HUD)                // draws over the picture, under the rest of the HUD
	HUD     func(*HUD)                // draws meters, prompts and messages
	Chat    func(*HUD)                // draws the lines of chat, which also show beside a climb's results

	Hints     []Hint
	Objective func(*world.Frame) string // what to do in a level that does not say, or ""
	Overlays  []debugdraw.Overlay       // for the inspector
	Gizmos    []debugdraw.Gizmo         // for the level editor

	// Describe returns an entity's traits, with whatever the feature knows better.
	Describe func(*world.Frame, ecs.Entity, Traits) Traits
}

// Hint is a line of advice for a new player. The HUD shows one at a time, until the player has done as it says or
// has seen it for long enough. What was learned is remembered by its text, from one launch to the next.
type Hint struct {
	Action   string // whose key is shown: an action's name, "move", "look", or "" for none
	Text     string
	Priority int // of those that are due, the highest is shown; the game's own are from 10 to 90

	Due      func(*View) bool // asked only while the local avatar is on its feet
	Doing    func(*View) bool // nil for advice that is given whenever it is due
	Practice float32          // s of doing until it is learned
}

// Traits is what one feature knows of an entity, and another's presenter or the mixer needs.
type Traits struct {
	Core    ecs.Entity            // whose body its sounds go with: itself, or a fallen character's hips
	Head    geom.Vec3             // where a character hears and speaks
	Footing ecs.Option[geom.Vec3] // its last firm ground
	Voice   Voice
}

// Voice is a character's own sounds. One that is nil is the usual one.
type Voice struct{ Step, Attack, Hurt, GetUp, Fall *Cue }

// List is a program's presenters, in the order in which they are called.
type List []Presenter

// Traits returns what the presenters know of an entity.
func (l List) Traits(f *world.Frame, e ecs.Entity) Traits {
	traits := Traits{Core: e, Head: f.Pose(e).Position}
	for i := range l {
		if describe := l[i].Describe; describe != nil {
			traits = describe(f, e, traits)
		}
	}
	return traits
}

// Objective returns what the players are to do: the level's own words, or else the first presenter's, or "".
func (l List) Objective(f *world.Frame) string {
	text := f.Library().String(f.Settings().Objective)
	for i := 0; i < len(l) && text == ""; i++ {
		if l[i].Objective != nil {
			text = l[i].Objective(f)
		}
	}
	return text
}

// Hints returns those of every presenter.
func (l List) Hints() (all []Hint) {
	for _, p := range l {
		all = append(all, p.Hints...)
	}
	return all
}

// Overlays returns those of every presenter.
func (l List) Overlays() (all []debugdraw.Overlay) {
	for _, p := range l {
		all = append(all, p.Overlays...)
	}
	return all
}

// Gizmos returns those of every presenter.
func (l List) Gizmos() (all []debugdraw.Gizmo) {
	for _, p := range l {
		all = append(all, p.Gizmos...)
	}
	return all
}

// call runs one stage of every presenter that has it.
func call[T any](l List, stage func(*Presenter) func(T), context T) {
	for i := range l {
		if run := stage(&l[i]); run != nil {
			run(context)
		}
	}
}
