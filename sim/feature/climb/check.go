package climb

import (
	"errors"
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// bakeEarly spares the arrival a stall. A level too large to bake still plays, and check says so.
func bakeEarly(f *world.Frame, _ ecs.Entity) { _ = f.BakeNavmesh(f.NavmeshConfig()) }

// adviseCrag says what a crag lacks.
func adviseCrag(f *world.Frame, lift ecs.Entity) error {
	crag := Crags.Get(f, lift)
	switch first, _ := liftOf(f); {
	case first != lift:
		return fmt.Errorf("a crag has one lift, and %q is that", f.Name(first))
	case !world.Bodies.Get(f, lift).Kinematic:
		return errors.New("its body must be kinematic")
	case crag.Summit:
		return nil
	case Places.Len(f) == 0:
		return errors.New(`the crag has nowhere to hang its bucket: add a "bucket_place" at an edge`)
	case Slabs.Len(f) == 0:
		return errors.New(`nothing of the crag can fall: make its floor of "slab"s`)
	case len(ecs.Listed(crag.Monsters[:])) == 0:
		return errors.New(`its "monsters" must list at least one kind`)
	}
	for _, kind := range ecs.Listed(crag.Monsters[:]) {
		if err := adviseLoose(f, kind); err != nil {
			return fmt.Errorf("the monster %w", err)
		}
	}
	return adviseWeight(f)
}

// adviseWeight goes by the heaviest lift: that of a full party, on the last crag of the highest tier.
func adviseWeight(f *world.Frame) error {
	config := Configs.Main(f)
	lift := config.tare(countedPlayers, Length, Tiers)
	var dens, stashes float32
	for _, den := range Dens.All(f) {
		dens += den.Holds
	}
	for _, stash := range Stashes.All(f) {
		stashes += stash.Holds
	}
	const lacks = `the crag has too little weight: its %s hold %.0f kg, and a full party may need %.0f; add a %q`
	if needed := float32(lift * config.MonsterShare); dens < needed {
		return fmt.Errorf(lacks, "dens", dens, needed, "den")
	}
	if needed := float32(lift * config.PropShare); stashes < needed {
		return fmt.Errorf(lacks, "stashes", stashes, needed, "stash")
	}
	return nil
}

func advisePlace(f *world.Frame, e ecs.Entity) error {
	const clearance = 0.3 // m
	pose := f.Pose(e)
	room := tub.Pad(-clearance)
	if walls := f.Physics.Overlap(physics.Box(room.Size()), pose.Mul(geom.At(room.Center())),
		physics.Filter{StaticOnly: true}, nil); len(walls) > 0 {
		return fmt.Errorf("the bucket would be inside %q: put this at the floor's edge, with -Z over the pit",
			f.Name(f.Owner(walls[0])))
	}
	return adviseWay(f, pose.Apply(geom.V(0, 0, 1)))
}

func adviseStash(f *world.Frame, e ecs.Entity) error {
	if err := adviseLoose(f, Stashes.Get(f, e).Prefab); err != nil {
		return fmt.Errorf("its prefab %w", err)
	}
	return adviseMarker(f, e)
}

// adviseLoose refuses a prefab whose instances the crag could not weigh, as it does that by their roots.
func adviseLoose(f *world.Frame, prefab world.Prefab) error {
	template, root := f.Library().Template(prefab)
	if prefabMass(f, prefab) == 0 || !world.Bodies.Has(template, root) {
		return fmt.Errorf("%q needs a body with a mass, and must be one thing", f.Library().String(world.Text(prefab)))
	}
	return nil
}

func adviseMarker(f *world.Frame, e ecs.Entity) error {
	if !hasFloor(f, f.Pose(e).Position) {
		return errors.New("it must stand on the floor")
	}
	return adviseWay(f, f.Pose(e).Position)
}

func adviseWay(f *world.Frame, place geom.Vec3) error {
	lift, _ := liftOf(f)
	if lift == 0 {
		return errors.New(`it does nothing in a level with no "crag_lift"`)
	}
	if _, connected := f.Path(Landing(f.Pose(lift)), place); !connected {
		return errors.New("nobody can walk to it from the lift")
	}
	return nil
}
