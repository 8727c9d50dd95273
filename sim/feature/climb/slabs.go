package climb

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Slab is a piece of a crag's floor, which falls with all that is below it in the level's tree.
type Slab struct {
	remoteness float32                `unit:"m" help:"How far it is from the way between the lift and the bucket."`
	falls      ecs.Option[world.Tick] `help:"The tick in which it falls. Until then it shakes."`
}

// Warning is how long a slab shakes before it falls, in seconds.
const Warning = 3

// Falls returns the tick in which a slab falls or fell, once it has begun to shake.
func (s *Slab) Falls() ecs.Option[world.Tick] { return s.falls }

// tumble is on what is falling off the crag for good.
type tumble struct {
	since world.Tick `help:"The tick in which it began to fall."`
}

var (
	// Slabs is the component for a [Slab].
	Slabs = ecs.NewComponent[Slab]("slab",
		"It is a piece of a crag's floor, and falls in its turn with its children.")
	tumbles = ecs.NewState[tumble]("tumbling", "It is falling off the crag.", world.Bodies)

	// SlabFell has the crag's name as its Text.
	SlabFell = world.NewSyncedEvent("slab_fell")
)

// decay is how far a crag has crumbled.
type decay struct {
	lost     int32      `help:"The slabs that falls have cost."`
	hastened world.Tick `unit:"ticks" help:"How much sooner the lift falls because of those lost slabs."`
	shaken   int32      `help:"How many slabs have had their turn."`
	next     world.Tick `help:"The first clock at which another may start to shake."`
	last     world.Tick `help:"The last tick in which one that shakes now will fall."`
}

// rankSlabs finds how far each slab is from the way that must last the longest.
func (c crag) rankSlabs() {
	f := c.f
	from, to := Landing(c.dock), c.lip.Apply(geom.V(0, 0, 1))
	corners, _ := f.Path(from, to)
	for e, slab := range Slabs.All(f) {
		middle, previous := f.Pose(e).Position, from
		slab.remoteness = middle.Sub(to).Flat().Length()
		for _, corner := range corners {
			slab.remoteness = geom.Min(slab.remoteness, flatDistance(middle, previous, corner))
			previous = corner
		}
	}
}

// flatDistance returns how far a point is from the line between two others, seen from above.
func flatDistance(point, a, b geom.Vec3) float32 {
	line, way := b.Sub(a).Flat(), point.Sub(a).Flat()
	along := geom.Clamp(way.Dot(line)/geom.Max(line.LengthSq(), 1e-6), 0, 1)
	return way.AddScaled(line, -along).Length()
}

// shake pays for a fall. A lone player loses the time of those slabs too. A party falls more often, and loses less.
func (c crag) shake() {
	if c.phase == Loading {
		c.decay.lost += c.config.FallCost
		time := world.Tick(c.config.FallCost) * world.Ticks(c.config.SlabTime)
		c.decay.hastened += 2 * time / world.Tick(1+max(player.Count(c.f), 1))
	}
}

// calm returns the clock at which slabs start to fall by themselves.
func (c crag) calm() world.Tick {
	return max(world.Ticks(c.config.CalmTime-c.config.Haste(int(c.arrived.tier))), 0)
}

// Haste returns how many seconds sooner a crag crumbles at a tier than at the first.
func (c *Config) Haste(tier int) float32 {
	return float32(float32(int(c.TierCost)*(tier-1)) * c.SlabTime)
}

// deadline returns the clock at which the lift falls.
func (c crag) deadline() world.Tick {
	return c.calm() + world.Tick(c.config.Slabs)*world.Ticks(c.config.SlabTime) - c.decay.hastened
}

func (c crag) crumble() {
	const spacing = 0.4 // s
	due := c.decay.lost
	if late := c.clock + world.Ticks(Warning) - c.calm(); late >= 0 {
		due += 1 + int32(late/world.Ticks(c.config.SlabTime))
	}
	if c.decay.shaken < due {
		c.loosen(spacing)
	}
	c.dropLoosened()
	if c.clock >= c.deadline() {
		startTumbling(c.f, c.lift)
		c.f.Halt(c.bucket)
		c.end(LiftFell)
	}
}

// loosen starts the remotest slab shaking, unless another has within some seconds. The way to the bucket stays.
func (c crag) loosen(spacing float32) {
	const wayWidth = 3.6 // m to each side
	if c.clock < c.decay.next {
		return
	}
	c.decay.next = c.clock + world.Ticks(spacing)
	c.decay.shaken++
	var remotest *Slab
	for _, slab := range Slabs.All(c.f) {
		if !slab.falls.Set && slab.remoteness > wayWidth && (remotest == nil || slab.remoteness > remotest.remoteness) {
			remotest = slab
		}
	}
	if remotest != nil {
		c.decay.last = c.f.After(Warning)
		remotest.falls = ecs.Some(c.decay.last)
	}
}

// furthestSlab returns the steady one that is furthest from the lift, of those that can be walked to.
func (c crag) furthestSlab() (furthest ecs.Entity) {
	var most float32
	landing := Landing(c.dock)
	for e, slab := range Slabs.All(c.f) {
		middle := c.f.Pose(e).Position
		distance := middle.Distance(landing)
		if slab.falls.Set || distance <= most || !hasFloor(c.f, middle) {
			continue
		}
		if _, connected := c.f.Path(landing, middle); connected {
			furthest, most = e, distance
		}
	}
	return furthest
}

func (c crag) dropLoosened() {
	f := c.f
	if f.Tick > c.decay.last {
		return
	}
	for e, slab := range Slabs.All(f) {
		if slab.falls == ecs.Some(f.Tick) {
			f.Emit(world.Event{Kind: SlabFell, Entity: e, Position: f.Pose(e).Position, Text: c.title()})
			startTumbling(f, e)
		}
	}
}

// startTumbling makes a thing kinematic, since a dynamic slab would wedge between its neighbours.
func startTumbling(f *world.Frame, e ecs.Entity) {
	world.Bodies.Set(f, e, world.Body{Kinematic: true})
	tumbles.Set(f, e, tumble{f.Tick})
}

func dropTumbling(f *world.Frame) {
	const cleared, spin, beyond = 0.9, 0.5, 25 // s until it is below its neighbours, rad/s, m
	for e, t := range tumbles.All(f) {
		time, pose := (f.Tick - t.since).Seconds(), f.Pose(e)
		velocity := f.Settings().Gravity.Scale(time)
		for member := range f.Family(e) {
			if body := world.Bodies.Get(f, member); body != nil && body.Kinematic {
				f.Physics.SetVelocity(f.Body(member), velocity)
			}
		}
		switch {
		case pose.Position.Y < f.Settings().FallY-beyond && Crags.Has(f, e): // The lift holds the result.
			tumbles.Remove(f, e)
			f.Halt(e)
		case pose.Position.Y < f.Settings().FallY-beyond:
			f.Destroy(e)
		case time > cleared:
			f.Physics.SetAngularVelocity(f.Body(e), geom.Up(spin).Cross(pose.Position.Flat().Unit()))
		}
	}
}

func isNearTumbling(f *world.Frame, place geom.Vec3) bool {
	const near = 6 // m
	for e := range tumbles.All(f) {
		if f.Pose(e).Position.Sub(place).Flat().Length() < near {
			return true
		}
	}
	return false
}
