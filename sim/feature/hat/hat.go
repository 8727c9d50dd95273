// Package hat puts the hat that a player has chosen on their avatar, and knocks it off when they go down.
// It imports player, ground, ragdoll and grab.
package hat

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Wearer is an avatar whose player has chosen a hat. While that is on its head, it is no entity.
type Wearer struct {
	kind   Kind         `help:"Which hat its player has chosen."`
	prefab world.Prefab `help:"That hat's."`
	off    bool         `help:"The hat is not on its head."`
	loose  ecs.Entity   `help:"The hat, while it lies about."`
}

// Worn returns the prefab of the hat if that is on the head, and otherwise zero.
func (w *Wearer) Worn() world.Prefab {
	if w.off {
		return 0
	}
	return w.prefab
}

// Loose returns the hat while it lies about. It may be zero, or have just been destroyed.
func (w *Wearer) Loose() ecs.Entity { return w.loose }

// Components.
var (
	Wearers = ecs.NewState[Wearer]("hat_wearer", "Its player has chosen a hat.")
	Hats    = ecs.NewComponent[struct{}]("hat", "A hat that is off its head. It counts as no weight.")
)

// The events. Their Entity is the wearer.
var (
	KnockedOff = world.NewPredictedEvent("hat_knocked_off")
	PutOn      = world.NewPredictedEvent("hat_put_on")
)

// System gives each avatar the hat that its player's input names.
var System = world.System{
	Name: "hat", Help: "Puts hats on, and knocks them off.",
	Run: run, Stop: removeAll,
	Components: []ecs.Kind{Wearers, Hats},
	Handlers:   []world.Handler{ragdoll.KnockedDown.Handle(knockOff), world.Destroying.Handle(remove)},
}

func run(f *world.Frame) {
	for e, p := range player.Players.All(f) {
		if p.Number() >= 0 {
			choose(f, e, Kind(f.Input(p.Number()).Hat))
		}
	}
	for e, wearer := range Wearers.All(f) {
		switch {
		case f.Pose(ragdoll.Core(f, e)).Position.Y < f.Settings().FallY:
			wearer.off = true // It comes back once its wearer is on their feet again.
			f.Destroy(wearer.loose)
		case wearer.off && (holds(f, e, wearer.loose) || !f.Stores().Alive(wearer.loose) && stands(f, e)):
			loose := wearer.loose
			wearer.off = false
			wearer.loose = 0
			f.Destroy(loose)
			f.Emit(world.Event{Kind: PutOn, Entity: e, Position: player.Gaze(f, e).Position})
		}
	}
}

func choose(f *world.Frame, e ecs.Entity, kind Kind) {
	wearer := Wearers.Get(f, e)
	if wearer == nil && kind == None || wearer != nil && wearer.kind == kind {
		return
	}
	remove(f, e)
	if kind.Style().Name == "" {
		return
	}
	if prefab, err := f.NamesFor(world.BuiltIn).Find(world.Prefab(0).Target(), "hat_"+kind.Style().Name); err == nil {
		Wearers.Set(f, e, Wearer{kind: kind, prefab: world.Prefab(prefab)})
	}
}

func holds(f *world.Frame, e, object ecs.Entity) bool {
	grabber := grab.Grabbers.Get(f, e)
	return grabber != nil && object != 0 && grabber.Held() == object
}

func stands(f *world.Frame, e ecs.Entity) bool {
	tracker := ground.Trackers.Get(f, e)
	return !ragdoll.Owners.Has(f, e) && (tracker == nil || tracker.Grounded())
}

// knockOff pops the hat up and off the head, too slowly to knock anyone else down.
func knockOff(f *world.Frame, e ecs.Entity) {
	const overHips, pop, fastest, spin = 1.1, 3.5, 4, 7 // m, m/s, m/s, rad/s
	wearer := Wearers.Get(f, e)
	if wearer == nil || wearer.off {
		return
	}
	pose := geom.Pose{Position: ragdoll.Center(f, e).Add(geom.Up(overHips)), Orientation: f.Pose(e).Orientation}
	_, velocity := ragdoll.Momentum(f, e)
	name := world.Name{Instance: f.Library().Intern("hat")}
	wearer.off = true
	wearer.loose = f.Spawn(wearer.prefab, name, pose, 0)
	body := f.Body(wearer.loose)
	f.Physics.SetVelocity(body, velocity.Flat().Limit(fastest).Add(geom.Up(pop)).Add(pose.Orientation.Forward()))
	f.Physics.SetAngularVelocity(body, pose.Orientation.Rotate(geom.V(spin, 0, 0)))
	f.Emit(world.Event{Kind: KnockedOff, Entity: e, Other: wearer.loose, Position: pose.Position})
}

func remove(f *world.Frame, e ecs.Entity) {
	if wearer := Wearers.Get(f, e); wearer != nil {
		loose := wearer.loose
		Wearers.Remove(f, e)
		f.Destroy(loose)
	}
}

func removeAll(f *world.Frame) {
	for e := range Wearers.All(f) {
		remove(f, e)
	}
}
