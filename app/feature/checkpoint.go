package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// checkpointPresenter is the player feature's too.
var checkpointPresenter = present.Presenter{
	Update: hoistFlags,
	Event: func(v *present.View, event *world.Event) {
		if event.Kind != player.Reached {
			return
		}
		v.Emit(checkpointGlints, event.Position.Add(geom.Up(1.2)), up, 1)
		v.PlayAt(checkpointCue, 0, event.Position)
		if last := present.State[lastCheckpoint](v, 0); last.tick != event.Tick { // Several may come on together.
			last.tick = event.Tick
			v.Post("Checkpoint reached")
		}
	},
}

type lastCheckpoint struct{ tick world.Tick }

var (
	checkpointGlints = []particle.Spray{particle.Glints(36, 2.5, 3.5, particle.Golden)}
	checkpointCue    = &present.Cue{Clips: clips("checkpoint"), Level: 0.5, Rest: 0.5}
)

// hoistFlags runs the flag up its pole where players now come back, and lowers it at every other checkpoint.
func hoistFlags(v *present.View) {
	last := player.LastReached(v.Frame)
	for e, point := range player.SpawnPoints.All(v.Frame) {
		hoist(v, e, point.IsCheckpoint(last))
	}
}

// hoist moves an entity's flag, if it has one.
func hoist(v *present.View, e ecs.Entity, raised bool) {
	const height = 1.4 // m
	if owner := withPart(v, e, "flag"); owner != 0 {
		f := present.State[flag](v, e)
		f.follow(v, raised, 4)
		movePart(v, owner, "flag", geom.At(geom.Up(height*f.at)))
	}
}
