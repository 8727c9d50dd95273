//go:build cgo

package shell

import (
	"math"

	"tumbledown/app/internal/menu"
	"tumbledown/app/internal/session"
	"tumbledown/app/present"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
)

// behind is what is shown behind a page in place of the game: a climb's best moment, or the player in a hat.
type behind struct {
	moment  *session.Moment
	rerun   *session.Rerun
	mirror  *session.Mirror
	music   present.Music   // the game's last, which goes on
	results *session.Result // the last that were opened
}

// openResults opens those of a climb that has ended, once the players have had some seconds to see the end.
func (g *gameView) openResults() {
	const linger = 5 // s
	result := g.session.Result()
	if result == nil || result == g.behind.results || g.player.Level == nil {
		return
	}
	status, _ := climb.Status(g.player.Frame)
	if status.InPhase >= linger && g.menu.Home == menu.Pause && g.menu.Idle() && !g.inspector.Open {
		g.behind.results = result
		g.menu.ShowResults()
	}
}

// shot returns what the open page wants behind it after some more seconds, or nil for the game.
func (g *gameView) shot(seconds float32) *session.Shot {
	b, wanted, campaign := &g.behind, g.menu.Behind, g.player.Frame.Library().First()
	if !wanted.Mirror || b.mirror != nil && b.mirror.Frame.Library().First() != campaign {
		b.mirror = nil
	}
	moment := g.session.BestMoment()
	if !wanted.Moment || moment != b.moment {
		b.moment = moment
		b.rerun = nil
	}
	switch {
	case wanted.Moment && moment != nil && moment.Start.Library().First() == campaign:
		if b.rerun == nil {
			b.rerun = session.NewRerun(moment)
		}
		b.rerun.Advance(seconds)
		return &b.rerun.Shot
	case wanted.Mirror && g.player.Avatar() != 0:
		if b.mirror == nil {
			b.mirror = session.NewMirror(g.player.Frame, g.player.Player)
		}
		b.mirror.Advance(seconds, wanted.Hat)
		return &b.mirror.Shot
	}
	return nil
}

// presentShot brings the view up to a shot, whose focus it puts beside the page. It returns what to hear of that.
func (g *gameView) presentShot(shot *session.Shot, seconds float32) present.Output {
	const fieldOfView, epoch = 45, math.MinInt
	width, height := g.window.Size()
	sin, cos := geom.SinCos(fieldOfView * geom.Degree / 2)
	aside := g.menu.Behind.Covered * sin / cos * float32(width) / float32(max(height, 1))
	camera := lookPast(shot.Eye, shot.Focus, aside)
	g.view.GhostPrevious, g.view.Ghost = nil, nil
	g.view.Update(present.Context{
		Level: g.player.Level, Epoch: epoch, Previous: shot.Previous, Frame: shot.Frame, Blend: shot.Blend,
		Elapsed: seconds, Events: shot.Events, FieldOfView: fieldOfView, NoShake: true,
		FreeCamera: &camera,
	})

	// The ears stay in the game, where friends still talk. So its sounds are heard as if from everywhere.
	heard := present.Output{Music: g.behind.music}
	for _, played := range g.view.Output().Shots {
		if played.Follows {
			played.Position = shot.Frame.Center(played.Entity)
		}
		cue := *played.Cue
		if cue.Range > 0 {
			cue.Level *= 0.5 * max(0, 1-played.Position.Distance(shot.Focus)/min(cue.Range, 12))
			cue.Range = 0
		}
		heard.Shots = append(heard.Shots, present.Shot{Cue: &cue, Level: played.Level})
	}
	return heard
}

// lookPast returns a level camera that sees a point to the right of its middle, by the tangent of an angle.
func lookPast(eye, point geom.Vec3, aside float32) geom.Pose {
	way := point.Sub(eye).Unit()
	yaw, _ := geom.YawPitch(way)
	sin := geom.Clamp(way.Y*geom.Sqrt(1+aside*aside), -0.99, 0.99)
	cos := geom.Sqrt(1 - sin*sin)
	return geom.Pose{
		Position: eye, Orientation: geom.Euler(geom.V(geom.Atan2(sin, cos), yaw+geom.Atan2(aside, cos), 0)),
	}
}
