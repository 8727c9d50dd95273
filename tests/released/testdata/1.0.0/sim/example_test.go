package sim_test

import (
	"fmt"
	"log"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// A program plays a level by giving each tick its input, and goes back by copying a frame.
func Example() {
	yard := assets.FromText("yard.json", []byte(`{"format": 1, "entities": [
		{"prefab": "floor_large"}, {"prefab": "spawn"}, {"prefab": "dummy", "position": [0, 0, -1.5]}
	]}`))
	f, err := sim.Load(yard.File, yard, 1)
	if err != nil {
		log.Fatal(err)
	}
	start := f.Clone()

	var input world.Input
	input.Players[0].Buttons = world.Kick
	for range 15 {
		f.Step(&input)
		for _, event := range f.Events() {
			fmt.Println(event.Tick, event.Kind, f.Name(event.Entity))
		}
	}

	first := f.Checksum()
	f.CopyFrom(start)
	for range 15 {
		f.Step(&input)
	}
	fmt.Println("the same again:", f.Checksum() == first)
	// Output:
	// 1 attack player0
	// 13 ragdoll_changed dummy
	// 13 attack_hit player0
	// the same again: true
}

// An extension brings a component, which levels can then give, and the system that acts on it.
func ExampleLoad_extension() {
	type Helium struct {
		Lift float32 `default:"12" valid:"0 to 100" unit:"m/s²" help:"How hard it rises."`
	}
	heliums := ecs.NewComponent[Helium]("helium", "Floats up.", world.Bodies)
	rise := world.System{Name: "helium", Components: []ecs.Kind{heliums}, Run: func(f *world.Frame) {
		for e, helium := range heliums.All(f) {
			body := f.Body(e)
			f.Physics.SetVelocity(body, f.Physics.Velocity(body).AddScaled(geom.Up(helium.Lift), world.Dt))
		}
	}}

	sky := assets.FromText("sky.json", []byte(`{"format": 1, "entities": [{"prefab": "crate", "components": {"helium": {"lift": 20}}}]}`))
	f, err := sim.Load(sky.File, sky, 0, rise)
	if err != nil {
		log.Fatal(err)
	}
	for f.Tick < world.Ticks(1) {
		f.Step(&world.Input{})
	}
	fmt.Printf("the crate is %.0f m up\n", f.Pose(f.Find("crate")).Position.Y)
	// Output: the crate is 5 m up
}
