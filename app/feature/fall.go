package feature

import (
	"cmp"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var fallPresenter = present.Presenter{Sound: playScreams, Event: answerRespawn, Marks: drawBlackout}

var (
	respawnPuff = []particle.Spray{
		{
			Count: 14, Speed: 1.5, Scatter: 2.8, Drag: 4, Life: 0.65, Radius: 0.18, Growth: 0.9,
			Colors: particle.Cloud, Opacity: 0.8, Hardness: 0.65,
		},
		particle.Glints(12, 2, 3, particle.Golden),
	}

	plummetCue = &present.Cue{Clips: clips("plummet"), Level: 0.16, Range: 70, Vary: 1.5, Rest: 2}
	respawnCue = &present.Cue{Clips: clips("respawn"), Level: 0.4, Range: 30, Vary: 1, Rest: 0.3}
)

// falls is what has been shown of a character's falls off the map.
type falls struct {
	falling   bool
	respawned world.Tick // the last time, or zero
}

func playScreams(v *present.View) {
	const fast = 8 // m/s, which a jump does not reach
	for e := range ragdoll.Ragdollables.All(v.Frame) {
		shown, falling := present.State[falls](v, e), plummets(v.Frame, e, fast) && !jumppad.InFlight(v.Frame, e)
		if falling && !shown.falling {
			v.PlayOn(cmp.Or(v.Traits(e).Voice.Fall, plummetCue), e, 1)
		}
		shown.falling = falling
	}
}

// plummets reports whether a prop or a character drops faster than a speed, with nothing under it all the way down.
func plummets(f *world.Frame, e ecs.Entity, speed float32) bool {
	from := ragdoll.Center(f, e)
	return f.Physics.Velocity(f.Body(ragdoll.Core(f, e))).Y < -speed &&
		!f.Blocked(from, geom.V(from.X, f.Settings().FallY, from.Z))
}

func answerRespawn(v *present.View, event *world.Event) {
	if event.Kind != fall.Respawned {
		return
	}
	present.State[falls](v, event.Entity).respawned = event.Tick
	v.Emit(respawnPuff, event.Position.Add(geom.Up(0.5)), up, 1)
	v.PlayAt(respawnCue, event.Entity, event.Position)
	if who := playerName(v, event.Entity); who != "" && hasCompany(v.Frame) {
		v.Post(who + " fell off")
	}
}

// drawBlackout fades the picture in after the local avatar's respawn.
func drawBlackout(h *present.HUD) {
	const seconds = 0.6
	if tick := present.State[falls](h.View, h.Avatar).respawned; tick != 0 {
		h.Faded(1-h.Since(tick)/seconds).Box(0, 0, h.Width, h.Height, 0, canvas.Ink)
	}
}
