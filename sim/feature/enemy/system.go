package enemy

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// optionalParts are those that a monster may do without.
var optionalParts = []ecs.Kind{AllSenses, Melees, Carriers, Chargers, Thieves, Trippers, Swallowers}

// System runs each monster, and completes the objective when the last has died.
var System = world.System{
	Name: "enemy", Help: "Runs each monster, and completes the objective when the last has died.",
	Run: run, Stop: stop,
	Components: slices.Concat([]ecs.Kind{Enemies, Chasers}, optionalParts, []ecs.Kind{minds, respites, stances}),
	Configs:    []world.ConfigKind{Configs},
	Handlers: append([]world.Handler{
		world.OnAdd(Enemies, addMind), world.OnAdd(Chasers, addMind), world.OnRemove(minds, giveUp),
		world.OnRemove(Enemies, removeMindUnless(Chasers)), world.OnRemove(Chasers, removeMindUnless(Enemies)),
		agent.MoveAgent.Handle(headFor), monster.Stun.Handle(stun), ping.Shout.Handle(hearShout),
		ragdoll.Knock.Handle(provoke), ragdoll.KnockedDown.Handle(spill),
		world.OnRemove(monster.Meals, spitOut), world.OnRemove(Swallowers, disgorge),
		world.Destroying.Handle(onDestroy),
	}, append(monster.Handlers(minds), world.OnAdd(minds, describe))...),
	Advice: adviseParts(optionalParts...),
}

func run(f *world.Frame) {
	if minds.Len(f) == 0 {
		return
	}
	noteRespites(f)
	listen(f)
	for e := range minds.All(f) {
		if b := brainOf(f, e); !b.dozes() {
			b.gather(f, e)
			b.run()
		}
	}
	keepMeals(f)
}

func addMind(f *world.Frame, e ecs.Entity) {
	if !minds.Has(f, e) {
		minds.Set(f, e, mind{})
	}
}

// describe fills in what can be asked of a monster before its first tick.
func describe(f *world.Frame, e ecs.Entity) {
	b := brainOf(f, e)
	b.gather(f, e)
	b.Has = b.list()
	b.Home = f.Pose(e).Position
}

// removeMindUnless returns what ends a monster's behaviour, unless it has another component to keep that going.
func removeMindUnless(other ecs.Kind) func(*world.Frame, ecs.Entity) {
	return func(f *world.Frame, e ecs.Entity) {
		if !f.Stores().Has(e, other) {
			minds.Remove(f, e)
		}
	}
}

// stop keeps a monster whose system is switched off from sliding away: its capsule has no friction.
func stop(f *world.Frame) {
	for e := range minds.All(f) {
		giveUp(f, e)
	}
}

func giveUp(f *world.Frame, e ecs.Entity) {
	disgorge(f, e)
	b := brainOf(f, e)
	b.become(Return)
	b.calm()
	b.show()
	f.Halt(e)
}
