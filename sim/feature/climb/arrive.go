package climb

import (
	"cmp"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// begin starts a climb, or a crag that is played by itself.
func begin(f *world.Frame) {
	for _, start := range Starts.All(f) {
		start.setOut(f)
		return
	}
	if _, crag := liftOf(f); crag != nil && !crag.Summit {
		party{seed: 1, tier: 1, number: 1, ropes: Ropes}.arrive(f)
	}
}

func (p party) leaveFor(f *world.Frame, stage int) {
	p.visit(stage)
	f.LeaveFor(stage, p.arrive)
}

// arrive sets a crag up for the party.
func (p party) arrive(f *world.Frame) {
	lift, level := liftOf(f)
	summit, bucket := level.Summit, level.Bucket
	states.Set(f, lift, state{arrived: p, plan: p.planFor(f), tallies: p.tallies, ropes: p.ropes, dock: f.Pose(lift)})
	c, _ := current(f)
	c.applyGrabRules()
	c.applyCondition()
	for _, prefab := range ecs.Listed(p.cargo[:]) {
		c.stow(prefab)
	}
	if summit {
		c.end(Won)
		return
	}
	c.hangBucket(bucket)
	c.rankSlabs()
	c.hideFinds()
	c.restock()
	f.Emit(world.Event{Kind: CragStarted, Entity: lift, Position: c.dock.Position, Text: c.title()})
}

func (c crag) title() string { return c.f.Library().Title() }

// stow puts a piece of cargo on the first free place of the deck, from the back. It stacks what there is no room for.
func (c crag) stow(prefab world.Prefab) {
	const columns, rows, layers, spacing, storey = 3, 2, 6, 1.15, 1.1
	e := c.f.Spawn(prefab, world.Name{}, c.dock, 0)
	for slot := 0; e != 0 && slot < columns*rows*layers; slot++ {
		column, row, layer := slot%columns, slot/columns%rows, slot/(columns*rows)
		place := geom.V(float32(column-1), 0, float32(1-row)).Scale(spacing).AddScaled(geom.Up(storey), float32(layer))
		pose := c.dock.Mul(geom.At(place))
		c.f.Move(e, pose)
		if spot, free := c.f.FreeSpot(e, pose.Position, c.f.Center(e)); free && spot.Distance(pose.Position) < 0.1 {
			return
		}
	}
}

func (c crag) hangBucket(bucket world.Prefab) {
	skip := c.plan.Place
	for place := range Places.All(c.f) {
		c.lip = c.f.Pose(place)
		if skip == 0 {
			c.bucket = c.f.Spawn(bucket, world.Name{}, c.lip, 0)
			return
		}
		skip--
	}
}

func (c crag) hideFinds() {
	dice := c.arrived.dice(forFinds, 0)
	for e, find := range Finds.All(c.f) {
		if dice.Between(0, 1) <= find.Chance && find.Prefab != 0 && c.f.HasRoomFor(find.Prefab) {
			handlingOf(c.f, c.f.Spawn(find.Prefab, world.Name{}, c.f.Pose(e), 0)).found = true
		}
	}
}

// welcome puts a late joiner beside the others. At the start, and in the ride, they are all on the lift.
func (c crag) welcome(number int) {
	f, avatar := c.f, c.f.Avatar(number)
	if c.phase != Loading || avatar == 0 {
		return
	}
	for friend := range player.Players.All(f) {
		tracker := ground.Trackers.Get(f, friend)
		if friend != avatar && player.IsPlayer(f, friend) && tracker != nil && c.putBeside(avatar, tracker.SafeSpot()) {
			return
		}
	}
}

// putBeside moves an entity to firm ground near a place, and reports whether there is any.
func (c crag) putBeside(e ecs.Entity, place geom.Vec3) bool {
	const rings, spokes, spacing = 3, 6, 1.1
	f := c.f
	for try := range 1 + rings*spokes {
		sin, cos := geom.SinCos(float32(try) * (2 * geom.Pi / spokes))
		want := place.AddScaled(geom.V(cos, 0, sin), float32(float32((try+spokes-1)/spokes)*spacing))
		want.Y += 0.02 // A hull's middle is its origin, which the floor would hide.
		spot, free := f.FreeSpot(e, want, place.Add(geom.Up(1)))
		if free && spot.Distance(want) < spacing/2 && hasFloor(f, spot) {
			f.Move(e, geom.Pose{Position: spot, Orientation: f.Pose(e).Orientation})
			return true
		}
	}
	return false
}

func (c crag) end(result Result) {
	c.result = result
	c.enter(Ended)
	event := world.Event{Kind: ClimbEnded, Entity: c.lift, Position: c.f.Pose(c.lift).Position, Text: result.String()}
	c.f.Emit(event)
	if result == Won {
		win := objective.Win{Entity: cmp.Or(c.f.Avatar(0), c.lift), Message: "You made it to the top!"}
		objective.Complete.Raise(c.f, win)
	}
}
