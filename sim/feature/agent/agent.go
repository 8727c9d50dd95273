// Package agent finds the way for whoever walks by the navmesh. It moves nobody: it raises
// [MoveAgent] with the next waypoint. It imports no other feature.
package agent

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Agent is where an entity is going, and how far it has got.
type Agent struct {
	UsualSize bool `help:"Use the navmesh of the navmesh config whatever the collider's size, which saves a bake."`

	going       bool       `help:"It has a destination."`
	destination geom.Vec3  `unit:"m" help:"Where it wants to be."`
	waypoint    geom.Vec3  `unit:"m" help:"The corner that it is making for."`
	last        bool       `help:"The waypoint is the end of the path."`
	reaches     bool       `help:"The path gets all the way."`
	replanAt    world.Tick `help:"The tick at which it looks for its path again."`
	link        link       `help:"What the agent does at its waypoint."`
	landing     geom.Vec3  `show:"no"` // of that link
	scenery     uint64     `show:"no"` // the key of the navmesh that it planned on
}

// link is what an agent has to do with a one-way link.
type link uint8

const (
	none     link = iota
	thrown        // it stands at the waypoint until that throws it
	edge          // it walks off the edge that is beyond the waypoint
	dropping      // it is doing so, and the waypoint is where it will land
)

// Words returns what the inspector calls them.
func (link) Words() []string { return []string{"turn", "be thrown", "step off", "land"} }

// Agents is the component for an [Agent].
var Agents = ecs.NewComponent[Agent]("agent", "Finds its way on the navmesh.")

// Step is an agent and a place.
type Step struct {
	Entity ecs.Entity
	To     geom.Vec3

	// These are for [MoveAgent].
	Drops bool    // the way is over an edge, on purpose
	Yield float32 // the share of its speed that it is to give up, as another is in its way
}

// The signals.
var (
	// Seek gives an agent a destination for the next tick. One that is not sought again stops.
	Seek = world.NewSignal[Step]()
	// MoveAgent tells an agent's owner which waypoint to walk toward in this tick.
	MoveAgent = world.NewSignal[Step]()
)

// System plans each agent's path.
var System = world.System{
	Name: "navigation", Help: "Finds each agent's next waypoint.",
	Run:        run,
	Components: []ecs.Kind{Agents},
	Passable:   []ecs.Kind{Agents},
	Configs:    []world.ConfigKind{world.Navmeshes},
	Handlers:   []world.Handler{Seek.Handle(seek), world.OnAdd(Agents, bakeEarly)},
	Checks:     []world.Check{world.Navmeshes.Rule(checkBake)},
	Advice:     []world.Check{{Kind: Agents, Test: advise}},
}

// bakeEarly spares the first chase a stall.
// A level too large to bake still plays, and check says why its agents stand still.
func bakeEarly(f *world.Frame, e ecs.Entity) {
	_ = f.BakeNavmesh(Walker(f, e))
}

func checkBake(f *world.Frame, _ *world.Navmesh) error {
	for e := range Agents.All(f) {
		if err := f.BakeNavmesh(Walker(f, e)); err != nil {
			return err
		}
	}
	return nil
}

func advise(f *world.Frame, e ecs.Entity) error {
	const leeway = 0.5 // m
	if err := f.BakeNavmesh(Walker(f, e)); err != nil {
		return err
	}
	if _, on := f.Navigate(Walker(f, e)).Nearest(f.Pose(e).Position, leeway); !on {
		return errors.New("it is off the navmesh, so it cannot walk; " +
			"stand it on static ground, clear of walls and edges")
	}
	return nil
}

func seek(f *world.Frame, step Step) {
	const elsewhere = 1 // m: a destination that jumps this far does not wait for the next plan
	if a := Agents.Get(f, step.Entity); a != nil {
		if step.To.Distance(a.destination) > elsewhere && a.link != dropping {
			a.replanAt = 0
		}
		a.going = true
		a.destination = step.To
	}
}

func (a *Agent) arrived(position geom.Vec3) bool {
	const nearEnough = 0.15 // m
	return a.waypoint.Sub(position).Flat().Length() < nearEnough
}

func run(f *world.Frame) {
	for e, a := range Agents.All(f) {
		if !a.going {
			a.replanAt = 0
			a.link = none
			continue
		}
		a.going = false
		position, navigator := f.Pose(e).Position, f.Navigate(Walker(f, e))
		if a.isDue(f.Tick, position, navigator) {
			a.plan(f.Tick, position, navigator)
		}
		if a.link == edge && a.arrived(position) {
			a.stepOff(f)
		}
		switch {
		case a.link == dropping:
			MoveAgent.Raise(f, Step{Entity: e, To: a.waypoint, Drops: true})
		case !a.arrived(position):
			MoveAgent.Raise(f, keepApart(f, navigator, Step{Entity: e, To: a.waypoint}))
		}
	}
}

// isDue reports whether it needs a new plan.
func (a *Agent) isDue(now world.Tick, position geom.Vec3, navigator world.Navigator) bool {
	const landed = 0.25 // m
	if a.link == dropping {
		return now >= a.replanAt || position.Y < a.waypoint.Y+landed
	}
	return now >= a.replanAt || a.scenery != navigator.Key() || a.link == none && !a.last && a.arrived(position)
}

// plan keeps only the next corner of the path. The rest would be stale by the time that it was needed.
func (a *Agent) plan(now world.Tick, position geom.Vec3, navigator world.Navigator) {
	const every, offMesh = 10, 0.5 // ticks, m
	corners, reaches := navigator.Route(position, a.destination)
	a.waypoint = position
	a.last = true
	a.reaches = reaches
	a.replanAt = now + every
	a.link = none
	a.scenery = navigator.Key()
	for i, corner := range corners {
		a.waypoint = corner
		a.last = i == len(corners)-1
		if takeoffs := navigator.Takeoffs(); len(takeoffs) > 0 && takeoffs[0].Corner == i {
			a.link = thrown
			if takeoffs[0].Drop {
				a.link = edge
			}
			a.landing = corners[i+1]
			return
		}
		// The first corner is where it joins the mesh, which is mostly where it stands.
		if away := corner.Sub(position).Flat().Length(); away > offMesh || i > 0 && !a.arrived(position) {
			return
		}
	}
}

// stepOff commits it to a drop: over the edge it is off the navmesh, and a new plan would lead it back.
func (a *Agent) stepOff(f *world.Frame) {
	const patience = 3 // s
	a.link = dropping
	a.waypoint = a.landing
	a.replanAt = f.After(patience)
}

// Course returns where the agent is going and the corner that it is making for, and whether it is going anywhere.
func (a *Agent) Course() (destination, waypoint geom.Vec3, going bool) {
	return a.destination, a.waypoint, a.going
}
