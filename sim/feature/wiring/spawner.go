package wiring

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Spawner keeps some of a prefab in the world.
type Spawner struct {
	Prefab world.Prefab `help:"What it makes, at its own place."`
	Keep   int32        `default:"1" valid:"0 up" range:"1 to 20" help:"How many there are to be."`
	Every  float32      `default:"1" valid:"0 up" range:"0 to 10" unit:"s" help:"The least time from one to the next."`
	When   ecs.Entity   `help:"A source. It makes them only while that is on."`

	alive int32                  `help:"How many there are."`
	last  ecs.Option[world.Tick] `help:"The tick of its last spawn."`
}

// offspring is on what a spawner has made, while that counts.
type offspring struct {
	spawner ecs.Entity `help:"What made it."`
}

var (
	// Spawners is the component for a [Spawner].
	Spawners = ecs.NewComponent[Spawner]("spawner",
		"Keeps some of a prefab in the world, and replaces what is lost.")
	awakeSpawners = world.NewWorklist(Spawners)
	// offsprings marks what a spawner counts as its own.
	offsprings = ecs.NewState[offspring]("spawned_by", "A spawner replaces it when it is gone.")
)

// Spawned is the event for what a spawner has made. Its Other is the spawner.
var Spawned = world.NewSyncedEvent("spawned")

// SpawnerSystem runs the spawners.
var SpawnerSystem = world.System{
	Name: "spawner", Help: "Runs the spawners.",
	Run:        spawn,
	Components: []ecs.Kind{Spawners, awakeSpawners.Marks, offsprings},
	Handlers: awakeSpawners.Handlers(
		world.Destroying.Handle(writeOff), world.OnRemove(world.Colliders, loseCollider),
		world.OnRemove(Spawners, disown)),
	Advice: []world.Check{{Kind: Spawners, Test: adviseSpawner}},
}

func spawn(f *world.Frame) {
	for e, spawner := range awakeSpawners.All(f) {
		switch {
		case spawner.alive >= spawner.Keep || spawner.Prefab == 0 || !f.Powered(spawner.When):
			awakeSpawners.Rest(f, e)
		case spawner.last.Set && f.Tick < spawner.last.Value+world.Ticks(spawner.Every):
		case f.HasRoomFor(spawner.Prefab):
			spawner.last = ecs.Some(f.Tick)
			spawner.alive++
			makeOne(f, e, spawner.Prefab)
		}
	}
}

func makeOne(f *world.Frame, spawner ecs.Entity, prefab world.Prefab) {
	made := f.Spawn(prefab, world.Name{}, f.Pose(spawner), 0)
	if !f.Stores().Alive(made) {
		return
	}
	offsprings.Set(f, made, offspring{spawner})
	f.Emit(world.Event{Kind: Spawned, Entity: made, Other: spawner, Position: f.Center(made)})
	for member := range f.Family(made) {
		if inner := Spawners.Get(f, member); inner != nil { // Or one that makes its like would fill the level at once.
			inner.last = ecs.Some(f.Tick + 1)
		}
	}
}

// loseCollider writes off what is about to lose its last solid collider, as what is broken does.
func loseCollider(f *world.Frame, e ecs.Entity) {
	going := world.Colliders.Get(f, e)
	other := func(c *world.Collider) bool { return c != going && !c.Trigger }
	if root := f.Above(e, offsprings); root != 0 && !hasCollider(f, root, other) {
		writeOff(f, root)
	}
}

func writeOff(f *world.Frame, e ecs.Entity) {
	child := offsprings.Get(f, e)
	if child == nil {
		return
	}
	if spawner := Spawners.Get(f, child.spawner); spawner != nil {
		spawner.alive--
		awakeSpawners.Wake(f, child.spawner)
	}
	offsprings.Remove(f, e)
}

// disown keeps what a spawner has made from counting against the next that its entity is given.
func disown(f *world.Frame, spawner ecs.Entity) {
	for e, child := range offsprings.All(f) {
		if child.spawner == spawner {
			offsprings.Remove(f, e)
		}
	}
}

func adviseSpawner(f *world.Frame, e ecs.Entity) error {
	if Spawners.Get(f, e).Prefab == 0 {
		return errors.New(`it has nothing to make: name a "prefab"`)
	}
	return nil
}
