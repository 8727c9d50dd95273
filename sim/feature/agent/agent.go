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
	going       bool       `help:"It has a destination."`
	destination geom.Vec3  `unit:"m" help:"Where it wants to be."`
	waypoint    geom.Vec3  `unit:"m" help:"The corner that it is making for."`
	last        bool       `help:"The path ends at that corner."`
	reaches     bool       `help:"The path gets all the way."`
	replanAt    world.Tick `help:"The tick at which it looks for its path again."`
}

// Agents is the component for an [Agent].
var Agents = ecs.NewComponent[Agent]("agent", "Finds its way on the navmesh.")

// Step is an agent and a place.
type Step struct {
	Entity ecs.Entity
	To     geom.Vec3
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
	Configs:    []world.ConfigKind{world.Navmeshes},
	Handlers:   []world.Handler{Seek.Handle(seek), world.OnAdd(Agents, bakeEarly)},
	Checks:     []world.Check{world.Navmeshes.Rule(checkBake)},
	Advice:     []world.Check{{Kind: Agents, Test: advise}},
}

// bakeEarly spares the first chase a stall.
// A level too large to bake still plays, and check says why its agents stand still.
func bakeEarly(f *world.Frame, _ ecs.Entity) {
	_, _ = f.Navmesh()
}

func checkBake(f *world.Frame, _ *world.Navmesh) (err error) {
	if Agents.Len(f) > 0 {
		_, err = f.Navmesh()
	}
	return err
}

func advise(f *world.Frame, e ecs.Entity) error {
	const leeway = 0.5 // m
	if _, err := f.Navmesh(); err != nil {
		return err
	}
	if _, on := f.OnNavmesh(f.Pose(e).Position, leeway); !on {
		return errors.New("it is off the navmesh, so it cannot walk; " +
			"stand it on static ground, clear of walls and edges")
	}
	return nil
}

func seek(f *world.Frame, step Step) {
	const elsewhere = 1 // m: a destination that jumps this far does not wait for the next plan
	if a := Agents.Get(f, step.Entity); a != nil {
		if step.To.Distance(a.destination) > elsewhere {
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
			continue
		}
		a.going = false
		position := f.Pose(e).Position
		if f.Tick >= a.replanAt || !a.last && a.arrived(position) {
			a.plan(f, position)
		}
		if !a.arrived(position) {
			MoveAgent.Raise(f, Step{e, a.waypoint})
		}
	}
}

// plan keeps only the next corner of the path. The rest would be stale by the time that it was needed.
func (a *Agent) plan(f *world.Frame, position geom.Vec3) {
	const every, offMesh = 10, 0.5 // ticks, m
	corners, reaches := f.Route(position, a.destination)
	a.waypoint = position
	a.last = true
	a.reaches = reaches
	a.replanAt = f.Tick + every
	for i, corner := range corners {
		a.waypoint = corner
		a.last = i == len(corners)-1
		// The first corner is where it joins the mesh, which is mostly where it stands.
		if away := corner.Sub(position).Flat().Length(); away > offMesh || i > 0 && !a.arrived(position) {
			return
		}
	}
}

// Course returns where the agent is going and the corner that it is making for, and whether it is going anywhere.
func (a *Agent) Course() (destination, waypoint geom.Vec3, going bool) {
	return a.destination, a.waypoint, a.going
}
