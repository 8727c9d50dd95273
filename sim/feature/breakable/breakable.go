// Package breakable breaks things into pieces, by a hard hit or by a wire, and clears the pieces away.
// It imports player, ragdoll, grab, attack and wiring.
package breakable

import (
	"errors"
	"fmt"
	"strings"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Config is the bound on a level's debris.
type Config struct {
	Debris int32 `default:"256" valid:"0 to 10000" range:"0 to 1000" help:"How many pieces may lie about. Past that, the oldest go."`
}

// Breakable lets its entity break, with the colliders below it that have no body or breakable of their own.
type Breakable struct {
	Impulse ecs.Option[float32] `default:"100" valid:"0 up" range:"0 to 1000" unit:"N·s" help:"A greater impulse breaks it. A hit's impulse is the closing speed times the reduced mass. With null, no hit breaks it."`
	Pieces  int32               `default:"8" valid:"1 to 64" range:"1 to 32" help:"How many it breaks into. A compound leaves at least one for each collider."`
	Life    ecs.Option[float32] `default:"20" valid:"0 up" range:"0 to 60" unit:"s" help:"How long its pieces last. With null, for ever."`
	When    ecs.Entity          `help:"A source that breaks it by coming on."`

	on bool `help:"It has broken."`
}

// Broken reports whether it has broken.
func (b *Breakable) Broken() bool { return b.on }

// Configs and components.
var (
	Configs    = world.NewConfigs[Config]("breaking", "The bound on a level's debris.")
	Breakables = ecs.NewComponent[Breakable]("breakable",
		"Breaks into pieces when it is hit hard, or by a wire. It is a source, which is on once it has.")
	Pieces = ecs.NewState[Piece]("piece", "It is debris.")
	awake  = world.NewWorklist(Breakables)
)

// Broke is the event for breaking. Its Other is what hit it, if anything did, and its Text the material.
var Broke = world.NewPredictedEvent("broken")

// System breaks what is hit hard or wired, and clears its pieces away.
var System = world.System{
	Name: "breakable", Help: "Breaks things into pieces, and clears those away.",
	Run:        run,
	Components: []ecs.Kind{Breakables, Pieces, awake.Marks},
	Sources:    []ecs.Kind{Breakables},
	Passable:   []ecs.Kind{Pieces},
	Configs:    []world.ConfigKind{Configs},
	Handlers: awake.Handlers(
		world.OnAdd(Breakables, precut), attack.Strike.Handle(takeBlow),
		world.Destroying.Handle(wakeHusk), world.Tracked.Handle(followTrack)),
	Checks: []world.Check{{Kind: Breakables, Test: check}},
	Advice: []world.Check{{Kind: Breakables, Test: advise}},
}

// memory is working memory, so that breaking allocates nothing.
type memory struct {
	members, solids, batch, used []ecs.Entity
	bodies                       []physics.BodyID
	parts                        []part
	plans                        []plan
	name                         []byte
}

func run(f *world.Frame) {
	agePieces(f)
	for e, b := range awake.All(f) {
		awake.Rest(f, e)
		switch {
		case b.on:
			clearHusk(f, e)
		case f.On(b.When):
			shatter(f, e, blow{position: f.Center(e)})
		}
	}
	takeImpacts(f)
}

// followTrack breaks what a replay's track shows a piece of.
func followTrack(f *world.Frame, presence world.Presence) {
	at := strings.LastIndex(presence.Name, pieceInfix)
	if !presence.Present || at < 0 {
		return
	}
	whole := f.Find(presence.Name[:at])
	if b := Breakables.Get(f, whole); b != nil && !b.on {
		shatter(f, whole, blow{position: f.Center(whole)})
	}
}

func check(f *world.Frame, e ecs.Entity) error {
	switch {
	case isCharacter(f, e) || ragdoll.Limbs.Has(f, e):
		return errors.New("a character cannot break")
	case world.Shards.Has(f, e):
		return errors.New("a piece cannot break again")
	case world.Bodies.Has(f, e) || Breakables.Get(f, e).on:
		return nil
	}
	if above := f.Above(e, world.Bodies); above != 0 {
		return fmt.Errorf(`it is a part of the body of %q: make that breakable, or give this a "body" of its own`,
			f.Name(above))
	}
	return nil
}

func advise(f *world.Frame, e ecs.Entity) error {
	if _, solids := membersOf(f, e); !Breakables.Get(f, e).on && len(solids) == 0 {
		return errors.New("it has no solid collider, so nothing can hit it and it leaves no pieces")
	}
	return nil
}

func parent(f *world.Frame, e ecs.Entity) ecs.Entity {
	if node := world.Nodes.Get(f, e); node != nil {
		return node.Parent
	}
	return 0
}
