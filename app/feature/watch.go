package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// watchPresenter is the view's side of a fall off the map: the camera leans out after it, and it ends in the clouds.
var watchPresenter = present.Presenter{
	Update: func(v *present.View) {
		sinkIntoClouds(v)
		watchFall(v)
	},
	Event: noteHandled,
	Hints: []present.Hint{{
		Action: "look", Text: "Stand still and look after it, to watch it fall", Priority: 70,
		Due:   func(v *present.View) bool { return present.State[watch](v, 0).subject != 0 },
		Doing: func(v *present.View) bool { return present.State[watch](v, 0).leans },
	}},
}

const dropping = 2.5 // m/s, from which a thing counts as gone over the edge

var deepCloud = []particle.Color{{0.5, 0.56, 0.78}, {0.36, 0.42, 0.66}}

var cloudSplash = []particle.Spray{
	{
		Count: 12, Speed: 1, Scatter: 5, Ring: true, Drag: 2.5, Life: 1.3, Radius: 0.55, Growth: 1.4,
		Colors: deepCloud, Opacity: 0.8, Hardness: 0.35,
	},
	{
		Count: 5, Speed: 7, Scatter: 1, Drag: 2.5, Life: 1.2, Radius: 0.5, Growth: 1, Colors: deepCloud,
		Opacity: 0.8, Hardness: 0.35,
	},
}

// sinking is what has been shown of a thing's last metres.
type sinking struct{ splashed bool }

// sinkIntoClouds has what is about to be taken away dwindle to nothing first, in a splash of cloud.
func sinkIntoClouds(v *present.View) {
	const depth, splashAt = 8, 0.6 // m; of that
	f := v.Frame
	for _, body := range f.Awake() {
		height := f.Physics.Pose(body).Position.Y - f.Settings().FallY
		if height > depth || f.Physics.Motion(body) != physics.Dynamic {
			continue
		}
		e := ragdoll.Whole(f, f.Owner(body))
		if ragdoll.Core(f, e) != f.Owner(body) || e == v.Avatar || !plummets(f, e, dropping) {
			continue
		}
		sunk, shown := figure.Ramp(0, 1, 1-height/depth), present.State[sinking](v, e)
		v.Restyle(e).Shrink = sunk
		if sunk > splashAt && !shown.splashed {
			v.Emit(cloudSplash, v.Center(f.Owner(body)).Sub(geom.Up(1.5)), up, 1)
		}
		shown.splashed = sunk > splashAt
	}
}

// watch is the camera of a player who looks after what they sent over the edge.
type watch struct {
	handled [4]handled // the last first
	subject ecs.Entity // the one of them that is falling, or zero
	at      geom.Vec3  // where that was last seen
	lost    float32    // s since then

	leans  bool
	look   geom.Vec3 // the player's own, when it was last on the subject
	weight float32   // 0 in the eyes, 1 over the edge
	reach  float32   // m from the eyes
}

// handled is something that the local player has thrown, kicked or let go of.
type handled struct {
	entity ecs.Entity
	tick   world.Tick
}

func noteHandled(v *present.View, event *world.Event) {
	if event.Entity == v.Avatar && (event.Kind == attack.Hit || event.Kind == grab.Dropped) {
		w := present.State[watch](v, 0)
		copy(w.handled[1:], w.handled[:])
		w.handled[0] = handled{ragdoll.Whole(v.Frame, event.Other), event.Tick}
	}
}

func watchFall(v *present.View) {
	const (
		framed, narrowest = 3.2, 24 // m about the subject; degrees
		clearOfHead       = 0.7     // m
	)
	w := present.State[watch](v, 0)
	if v.Avatar == 0 || v.AvatarDown {
		*w = watch{handled: w.handled}
		return
	}
	eyes := v.Camera.Position
	w.follow(v)
	w.leans = w.subject != 0 && w.isWilling(v, eyes)
	if w.leans {
		w.weight += (1 - w.weight) * v.Ease(7)
		w.reach = geom.Lerp(w.reach, reachToSee(v.Frame, eyes, w.at), v.Ease(10))
	} else {
		w.weight *= 1 - v.Ease(12)
	}
	if w.weight < 0.002 {
		w.reach = 0
		return
	}
	from := sweepCamera(v.Frame, eyes, w.at.Sub(eyes).Flat().Limit(w.reach*w.weight))
	yaw, _ := geom.YawPitch(w.at.Sub(eyes)) // From right over the subject, it would swing about.
	_, pitch := geom.YawPitch(w.at.Sub(from))
	zoomed := geom.Clamp(2*geom.Atan2(framed, w.at.Distance(from))/geom.Degree, narrowest, v.Camera.FieldOfView)
	v.Camera.Position = from
	v.Camera.Orientation = v.Camera.Orientation.Lerp(geom.Euler(geom.V(pitch, yaw, 0)), w.weight)
	v.Camera.FieldOfView = geom.Lerp(v.Camera.FieldOfView, zoomed, w.weight)
	v.Camera.Outside = v.Camera.Outside || from.Distance(eyes) > clearOfHead
	v.AvatarDown = w.weight > 0.5 // The crosshair is not where they aim.
}

// follow keeps a subject until a moment after it has gone, and then looks for the next.
func (w *watch) follow(v *present.View) {
	const lately, lingering = 8, 0.7 // s
	f := v.Frame
	falls := func(e ecs.Entity) bool {
		return f.Stores().Alive(e) && ragdoll.Center(f, e).Y < f.Pose(v.Avatar).Position.Y && plummets(f, e, dropping)
	}
	for _, h := range w.handled {
		if w.subject == 0 && v.Since(h.tick) < lately && falls(h.entity) {
			w.subject = h.entity
		}
	}
	if falls(w.subject) {
		w.at = v.Center(ragdoll.Core(f, w.subject))
		w.lost = 0
		return
	}
	w.lost += v.Played
	if w.lost > lingering {
		w.subject = 0
	}
}

// isWilling reports whether the player has looked down after the subject, and done nothing else since.
func (w *watch) isWilling(v *present.View, eyes geom.Vec3) bool {
	const down, near, stray = -15, 0.82, 0.97 // degrees; the cosines of 35° and 14°
	controls, look := player.AllControls.Get(v.Frame, v.Avatar), v.Aim().Forward()
	if controls.DesiredMove() != (geom.Vec3{}) || controls.Down(world.Jump|world.Grab|world.Kick) {
		return false
	}
	if v.Pitch < down && look.Dot(w.at.Sub(eyes).Unit()) > near {
		w.look = look
		return true
	}
	return w.leans && look.Dot(w.look) > stray
}

// reachToSee returns how far the eyes must go toward a place below, on the level, for no floor to hide it.
func reachToSee(f *world.Frame, eyes, place geom.Vec3) (reach float32) {
	const step, farthest, beyond = 0.5, 9, 0.8 // m
	way := place.Sub(eyes).Flat()
	for reach < min(way.Length(), farthest) && f.Blocked(eyes.Add(way.Limit(reach)), place) {
		reach += step
	}
	return reach + beyond
}
