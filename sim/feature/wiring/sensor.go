package wiring

import (
	"errors"
	"fmt"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Sort is what a sensor notices.
type Sort uint8

// The sorts.
const (
	Anything Sort = iota
	Players
	Props
	Monsters
)

// Words returns what files call them.
func (Sort) Words() []string { return []string{"anything", "players", "props", "monsters"} }

func (s Sort) includes(f *world.Frame, e ecs.Entity) bool {
	switch s {
	case Players:
		return player.IsPlayer(f, e)
	case Props:
		return !player.AllControls.Has(f, e) && !monster.Monsters.Has(f, e)
	case Monsters:
		return monster.Monsters.Has(f, e)
	}
	return true
}

// Sensor is on while enough is in its trigger.
type Sensor struct {
	Of      Sort    `help:"What it notices. Only dynamic bodies count."`
	Count   int32   `default:"1" valid:"1 up" range:"1 to 8" help:"How many bodies must be in it."`
	MinMass float32 `valid:"0 up" range:"0 to 300" unit:"kg" help:"What they must weigh together."`

	on     bool    `help:"Enough is in it."`
	inside int32   `help:"How many it notices."`
	mass   float32 `unit:"kg" help:"What they weigh."`
}

// On reports whether enough is in the sensor.
func (s *Sensor) On() bool { return s.on }

// Mass returns what all that the sensor notices weighs, in kg.
func (s *Sensor) Mass() float32 { return s.mass }

var (
	// Sensors is the component for a [Sensor].
	Sensors = ecs.NewComponent[Sensor]("sensor",
		"A source that is on while enough bodies are in its trigger, or in its children's triggers.")
	awakeSensors = world.NewWorklist(Sensors)
)

// SensorSystem weighs what is in the sensors. It runs before anything is knocked down or gets up in a tick,
// while the physics' visits are still those of the bodies that there are.
var SensorSystem = world.System{
	Name: "sensor", Help: "Counts and weighs what is in each sensor.",
	UnderTrack: true,
	Run:        sense, Stop: wakeSensors,
	Components: []ecs.Kind{Sensors, awakeSensors.Marks},
	Sources:    []ecs.Kind{Sensors},
	Handlers: awakeSensors.Handlers(
		world.OnReplace(world.Bodies, reweigh), world.OnReplace(world.Colliders, reweigh),
		world.OnRemove(Sensors, loseSensor), world.Destroying.Handle(loseSensor), world.Destroying.Handle(wakeAbove)),
	Advice: []world.Check{{Kind: Sensors, Test: adviseSensor}},
}

// tally is the sensors' working memory.
type tally struct{ inside, reweighed []ecs.Entity }

// massTolerance is the share of a mass that may be lost in adding it up, as from the pieces of a crate.
const massTolerance = 1e-5

func sense(f *world.Frame) {
	if Sensors.Len(f) == 0 {
		return
	}
	for _, visit := range f.Physics.Visits() {
		if visit.Entered || visit.Left {
			wakeAbove(f, ecs.Entity(visit.Trigger))
		}
	}
	t := world.Scratch[tally](f)
	t.reweighed = t.reweighed[:0]
	for e, sensor := range awakeSensors.All(f) {
		t.inside = appendInside(t.inside[:0], f, e)
		before := sensor.mass
		sensor.weigh(f, t.inside)
		f.Switch(e, sensor.on)
		if sensor.mass != before {
			t.reweighed = append(t.reweighed, e)
		}
		if !slices.ContainsFunc(t.inside, func(whole ecs.Entity) bool { return isRestless(f, whole) }) {
			awakeSensors.Rest(f, e)
		}
	}
	if len(t.reweighed) > 0 {
		slices.Sort(t.reweighed)
		awakeScales.WakeReceivers(f, t.reweighed)
	}
}

// appendInside appends each whole that is in a sensor, or is carried by one that is, once.
func appendInside(wholes []ecs.Entity, f *world.Frame, sensor ecs.Entity) []ecs.Entity {
	for visit := range f.Visits(sensor) {
		if f.Physics.Motion(visit.Body) != physics.Dynamic {
			continue
		}
		whole := ragdoll.Whole(f, f.Owner(visit.Body))
		wholes = append(wholes, whole)
		if grabber := grab.Grabbers.Get(f, whole); grabber != nil && grabber.Lifts() {
			wholes = append(wholes, ragdoll.Whole(f, grabber.Held()))
		}
	}
	slices.Sort(wholes)
	return slices.Compact(wholes)
}

func (s *Sensor) weigh(f *world.Frame, wholes []ecs.Entity) {
	s.inside = 0
	s.mass = 0
	for _, whole := range wholes {
		if s.Of.includes(f, whole) {
			s.inside++
			s.mass += f.Mass(whole)
		}
	}
	s.on = s.inside >= s.Count && s.mass >= s.MinMass*(1-massTolerance)
}

// isRestless reports whether what a whole adds to a sensor may change with no coming or going.
func isRestless(f *world.Frame, whole ecs.Entity) bool {
	return grab.Grabbers.Has(f, whole) || !f.Physics.Asleep(f.Body(whole))
}

// wakeAbove wakes the sensors that a trigger belongs to.
func wakeAbove(f *world.Frame, trigger ecs.Entity) {
	for e := f.Above(trigger, Sensors); e != 0; e = f.Above(world.Nodes.Get(f, e).Parent, Sensors) {
		awakeSensors.Wake(f, e)
	}
}

// reweigh wakes the sensors that an entity is in.
func reweigh(f *world.Frame, e ecs.Entity) {
	body := f.Body(f.Above(e, world.Bodies))
	for _, visit := range f.Physics.Visits() {
		if visit.Body == body {
			wakeAbove(f, ecs.Entity(visit.Trigger))
		}
	}
}

// wakeSensors has them all look afresh when the system is next on, as they will have missed who came and went.
func wakeSensors(f *world.Frame) {
	for e := range Sensors.All(f) {
		awakeSensors.Wake(f, e)
	}
}

func loseSensor(f *world.Frame, e ecs.Entity) {
	if sensor := Sensors.Get(f, e); sensor != nil && sensor.mass != 0 {
		awakeScales.WakeReceivers(f, []ecs.Entity{e})
	}
}

func adviseSensor(f *world.Frame, e ecs.Entity) error {
	switch sensor := Sensors.Get(f, e); {
	case !hasCollider(f, e, func(c *world.Collider) bool { return c.Trigger }):
		return errors.New(`nothing can turn it on: it needs a collider with "trigger": true`)
	case sensor.Of == Players && sensor.Count > world.MaxPlayers:
		return fmt.Errorf("nothing can turn it on: a game has at most %d players", world.MaxPlayers)
	case sensor.Of == Monsters && int(sensor.Count) > monster.Monsters.Len(f) && Spawners.Len(f) == 0:
		return fmt.Errorf("nothing can turn it on: it takes %d of the level's %d monsters",
			sensor.Count, monster.Monsters.Len(f))
	}
	return nil
}
