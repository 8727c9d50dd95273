package bot

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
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

func (w *wanderer) input(f *world.Frame, avatar ecs.Entity) action.State {
	const replanEvery, armsLength = 12, 2.5 // ticks, m
	b := bodyOf(f, avatar)
	if f.Tick >= w.nextPick {
		w.pickTarget(f, avatar)
	}
	if f.Stores().Alive(w.target) && grab.Carrier(f, w.target) != avatar {
		w.place = ragdoll.Center(f, w.target)
	}
	if f.Tick%replanEvery == 0 || b.distance(w.waypoint) < cornerRadius {
		w.waypoint = nextCorner(&b, w.place)
	}

	way, pressOneIn := w.waypoint.Sub(b.feet).Flat(), 120
	if w.place.Distance(b.eyes) < armsLength {
		way = w.place.Sub(b.eyes)
		pressOneIn = 20
		w.nextPick = min(w.nextPick, f.After(1.5))
	}
	b.buttons = w.sprint | w.maybe(world.Grab, pressOneIn) | w.maybe(world.Kick, pressOneIn) | w.maybe(world.Jump, 120)
	yaw, pitch := geom.YawPitch(way) // It turns at once, unlike the other bots.
	return b.inputFor(yaw/geom.Degree, pitch/geom.Degree, geom.V(0, 0, -1))
}

func (w *wanderer) maybe(button action.Buttons, oneIn int) action.Buttons {
	if w.random.Below(oneIn) == 0 {
		return button
	}
	return 0
}

// cornerRadius is the metres from a corner at which it turns for the next.
const cornerRadius = 0.4

func nextCorner(b *body, to geom.Vec3) geom.Vec3 {
	corners, _ := b.f.Path(b.feet, to)
	for _, corner := range corners {
		if b.distance(corner) >= cornerRadius {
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
