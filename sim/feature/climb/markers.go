package climb

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Crag is on the lift, and makes its level a crag.
type Crag struct {
	Monsters [8]world.Prefab `default:"[\"ogre\",\"imp\",\"ram\",\"stilt_knight\",\"glutton\"]" help:"The kinds that may live here. The seed picks two or three."`
	Bucket   world.Prefab    `default:"bucket" help:"What hangs at the other end of the rope."`
	Ballast  world.Prefab    `default:"anvil" help:"The dense prop that makes up the weight once the stashes have given their share."`
	Summit   bool            `help:"The climb ends here."`
}

// Den is where monsters live.
type Den struct {
	Holds float32 `default:"500" valid:"0 up" range:"100 to 1000" unit:"kg" help:"The most that its monsters weigh together."`
}

// Stash is where loose props appear.
type Stash struct {
	Prefab world.Prefab `default:"crate" help:"What it gives."`
	Holds  float32      `default:"100" valid:"0 up" range:"20 to 300" unit:"kg" help:"The most that its props weigh together."`
}

// Find is where something worth taking along may be.
type Find struct {
	Prefab world.Prefab `default:"statue" help:"What is found."`
	Chance float32      `default:"1" valid:"0 to 1" range:"0 to 1" help:"How likely it is to be there."`
}

// Gold counts for the score, once it has ridden up.
type Gold struct {
	Worth int32 `default:"100" valid:"0 to 10000" range:"0 to 500" help:"What it adds to the score."`
}

// What a crag is made of.
var (
	Crags  = ecs.NewComponent[Crag]("crag", "Marks a crag's lift. A level with one is a crag.", world.Bodies)
	Places = ecs.NewComponent[struct{}]("bucket_place",
		"The bucket may hang here, toward -Z, with its lip at the origin.")
	Dens    = ecs.NewComponent[Den]("den", "A crag's monsters live here.")
	Stashes = ecs.NewComponent[Stash]("stash", "A crag's loose props appear here.")
	Finds   = ecs.NewComponent[Find]("find", "A crag's gold, or a tool, may be here.")
	Golds   = ecs.NewComponent[Gold]("gold", "Scores in a climb, if it rides up.")
)

// liftOf returns the lift of a level, or zero if it is no crag.
func liftOf(f *world.Frame) (ecs.Entity, *Crag) {
	for e, crag := range Crags.All(f) {
		return e, crag
	}
	return 0, nil
}

// hasFloor reports whether a place is on ground that is not falling.
func hasFloor(f *world.Frame, place geom.Vec3) bool {
	const leeway = 0.6 // m
	_, found := f.Physics.Ray(place.Add(geom.Up(leeway)), geom.Up(-2*leeway), physics.Filter{StaticOnly: true})
	return found
}

// prefabMass returns what the bodies of a prefab are given as their mass, in kg.
func prefabMass(f *world.Frame, prefab world.Prefab) (mass float32) {
	template, _ := f.Library().Template(prefab)
	for _, body := range world.Bodies.All(template) {
		mass += body.Mass.Or(0)
	}
	return mass
}
