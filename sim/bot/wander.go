package bot

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// wanderer goes by the navmesh from one thing to the next, and jumps, grabs and kicks at random.
// Where the navmesh ends it goes straight on, over a bridge or over the edge.
type wanderer struct {
	random   geom.Random
	target   ecs.Entity // or zero, and then it makes for place
	place    geom.Vec3
	waypoint geom.Vec3
	sprint   action.Buttons
	nextPick world.Tick
}

func (w *wanderer) input(f *world.Frame, avatar ecs.Entity) (input action.State) {
	const replanEvery, armsLength = 12, 2.5 // ticks, m
	feet, eyes := f.Pose(avatar).Position, player.Gaze(f, avatar).Position
	if f.Tick >= w.nextPick {
		w.pickTarget(f, avatar)
	}
	if f.Stores().Alive(w.target) && grab.Carrier(f, w.target) != avatar {
		w.place = ragdoll.Center(f, w.target)
	}
	if f.Tick%replanEvery == 0 || w.waypoint.Sub(feet).Flat().Length() < 0.4 {
		w.waypoint = nextCorner(f, feet, w.place)
	}

	way, pressOneIn := w.waypoint.Sub(feet).Flat(), 120
	if w.place.Distance(eyes) < armsLength {
		way = w.place.Sub(eyes)
		pressOneIn = 20
		w.nextPick = min(w.nextPick, f.After(1.5))
	}
	yaw, pitch := geom.YawPitch(way)
	input.SetLook(yaw/geom.Degree, pitch/geom.Degree)
	if !player.AllControls.Get(f, avatar).IgnoresMove() { // After a fall it has to let go.
		input.SetMove(0, 1)
	}
	input.Buttons = w.sprint
	input.Buttons |= w.maybe(world.Grab, pressOneIn)
	input.Buttons |= w.maybe(world.Kick, pressOneIn)
	input.Buttons |= w.maybe(world.Jump, 120)
	return input
}

func (w *wanderer) maybe(button action.Buttons, oneIn int) action.Buttons {
	if w.random.Below(oneIn) == 0 {
		return button
	}
	return 0
}

func nextCorner(f *world.Frame, from, to geom.Vec3) geom.Vec3 {
	corners, _ := f.Path(from, to)
	for _, corner := range corners {
		if corner.Sub(from).Flat().Length() >= 0.4 {
			return corner
		}
	}
	return to
}

// pickTarget picks the nearest of a few bodies, so that it mostly plays with what is around it.
func (w *wanderer) pickTarget(f *world.Frame, avatar ecs.Entity) {
	const roam = 12 // m
	feet := f.Pose(avatar).Position
	w.nextPick = f.After(w.random.Between(2, 6))
	w.sprint = w.maybe(world.Sprint, 3)
	w.target = 0
	w.place = feet.Add(geom.V(w.random.Between(-roam, roam), 1, w.random.Between(-roam, roam)))
	w.waypoint = feet
	picks, least := w.random.Below(6), float32(0)
	for e := range world.Bodies.All(f) {
		if w.random.Below(world.Bodies.Len(f)) >= picks || ragdoll.Whole(f, e) == avatar {
			continue
		}
		if distance := f.Center(e).Distance(feet); w.target == 0 || distance < least {
			w.target = e
			least = distance
		}
	}
}
