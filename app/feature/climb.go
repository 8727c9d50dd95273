package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// climbPresenter has its parts in the files climb_*.go.
var climbPresenter = present.Presenter{
	Place: func(v *present.View) {
		if c := followClimb(v); c.on {
			shakeSlabs(v)
		}
	},
	Update: onClimb(func(c *climbing, v *present.View) {
		c.weigh(v)
		c.setWeather(v)
		c.lookAhead(v)
	}),
	Sound: onClimb(func(c *climbing, v *present.View) {
		c.playMusic(v)
		c.playClock(v)
		c.playRope(v)
		playRumbles(v)
	}),
	Event: answerClimb,
	Draw: func(s *present.Scene) {
		if c := climbOf(s.View); c.on {
			c.drawRigging(s)
			c.drawChoices(s)
			c.drawWeather(s)
			drawCracks(s)
		}
	},
	Marks: func(h *present.HUD) {
		if c := climbOf(h.View); c.on {
			c.drawMarks(h)
			c.drawCloudCover(h)
		}
	},
	HUD: func(h *present.HUD) {
		if c := climbOf(h.View); c.on {
			c.drawHUD(h)
		}
	},
	Gizmos: []debugdraw.Gizmo{{Kind: climb.Places, Always: true, Draw: drawBucketGizmo}},
	Hints:  climbHints,
}

var (
	weightCue   = &present.Cue{Clips: clips("weight"), Level: 0.9, Range: 90, Vary: 1}
	tippedCue   = &present.Cue{Clips: clips("tipped"), Level: 0.55, Rest: 1}
	untippedCue = &present.Cue{Clips: clips("untipped"), Level: 0.45, Rest: 1}
	brakeCue    = &present.Cue{Clips: clips("brake"), Level: 0.9, Range: 90}
	lidCue      = &present.Cue{Clips: clips("lid"), Level: 0.9, Range: 90}
	tollCue     = &present.Cue{Clips: clips("toll"), Level: 0.6, Rest: 1}
	tickCue     = &present.Cue{Clips: clips("tick"), Level: 0.3}
	ropeCutCue  = &present.Cue{Clips: clips("snap"), Level: 0.8}

	bucketDust = []particle.Spray{particle.Puffs(14, 3, 0.25), particle.Glints(10, 5, 2, particle.Golden)}
)

// climbing is the climb as this update has it, and what has been shown of it.
type climbing struct {
	climb.Report
	on     bool
	before climb.Report // as the last update had it
	fallY  float32      // the level's when it was first seen, since a ride lowers that

	needle, swing float32 // from −1 to 1, where 0 is the balance; and its speed
	counted       float32 // kg in the bucket that have been announced
	steady        float32 // s for which the weight has not changed
	change        float32 // kg, as last announced
	changed       world.Tick
	enough        bool
	tipped        world.Tick // when it last came to be so
	crumbled      world.Tick // when the slabs began to fall by themselves
	hunted        world.Tick // when a monster was last after someone
}

func climbOf(v *present.View) *climbing { return present.State[climbing](v, 0) }

// onClimb returns a stage that does nothing in other levels.
func onClimb(stage func(*climbing, *present.View)) func(*present.View) {
	return func(v *present.View) {
		if c := climbOf(v); c.on {
			stage(c, v)
		}
	}
}

func followClimb(v *present.View) *climbing {
	c := climbOf(v)
	report, on := climb.Status(v.Frame)
	if on && player.Count(v.Frame) == 1 { // One who plays alone is no use as ballast.
		report.Weight -= report.Ballast
		report.Needed += report.Ballast
	}
	if on && !c.on { // What was so before it was seen is no news.
		*c = climbing{
			Report: report, fallY: v.Frame.Settings().FallY, counted: report.Weight,
			enough: report.Weight > report.Needed,
		}
		c.needle = c.balance()
	}
	c.before = c.Report
	c.Report = report
	c.on = on
	if c.Phase == climb.Loading && c.CrumbleIn == 0 && c.before.CrumbleIn > 0 {
		c.crumbled = v.Frame.Tick
		v.PlayAt(tollCue, 0, geom.Vec3{})
	}
	return c
}

// balance returns where the needle is drawn to. It stays clear of the middle, so that its side is plain to see.
func (c *climbing) balance() float32 {
	const gap = 0.07
	share := c.Weight / max(c.Needed, 1)
	if c.Weight > c.Needed || c.Phase == climb.Riding {
		return geom.Clamp(share-1, 0, 1-2*gap) + 2*gap
	}
	return (share-1)*(1-gap) - gap
}

// weigh swings the needle, and announces a change of weight once that has settled.
func (c *climbing) weigh(v *present.View) {
	const stiffness, damping, settling, longestStep = 70, 7, 0.2, 0.05 // 1/s², 1/s, s, s
	seconds := min(v.Played, longestStep)
	c.swing += (stiffness*(c.balance()-c.needle) - damping*c.swing) * seconds
	c.needle = geom.Clamp(c.needle+c.swing*seconds, -1.04, 1.04)
	c.steady += v.Played
	if c.Weight != c.before.Weight || c.Needed != c.before.Needed {
		c.steady = 0
	}
	if c.Phase != climb.Loading || c.steady < settling {
		return
	}
	if change := c.Weight - c.counted; geom.Abs(change) >= 1 {
		c.announce(v, change)
	}
	if enough := c.Weight > c.Needed; enough && !c.enough {
		c.tipped = v.Frame.Tick
		v.PlayAt(tippedCue, 0, geom.Vec3{})
	} else if !enough && c.enough {
		v.PlayAt(untippedCue, 0, geom.Vec3{})
	}
	c.enough = c.Weight > c.Needed
}

func (c *climbing) announce(v *present.View, change float32) {
	const hefty = 160 // kg
	c.counted = c.Weight
	c.change = change
	c.changed = v.Frame.Tick
	if change > 0 {
		force := geom.Clamp(change/hefty, 0.3, 1)
		v.PlayOn(weightCue, c.Bucket, force)
		v.Emit(bucketDust, c.bucketMouth(v), up, force)
		v.ShakeAt(c.bucketMouth(v), 1.2*force)
	}
}

func (c *climbing) playMusic(v *present.View) {
	const grudge, lastMinute = 4, 60 // s
	for _, status := range monster.Monsters.All(v.Frame) {
		if status.State != monster.Idle && status.State != monster.Return && status.State != monster.Down {
			c.hunted = v.Frame.Tick
		}
	}
	mood := present.Calm
	switch {
	case c.Result == climb.Won:
		mood = present.Won
	case c.Phase == climb.Ended:
		mood = present.Lost
	case c.Phase == climb.Riding:
		mood = present.Rising
	case c.CrumbleIn == 0 || c.TimeLeft < lastMinute:
		mood = present.Urgent
	case c.hunted != 0 && v.Since(c.hunted) < grudge:
		mood = present.Busy
	}
	v.PlayMusic(present.Music{Mood: mood, Verse: c.Crag - 1})
}

// playClock ticks off the lift's last seconds.
func (c *climbing) playClock(v *present.View) {
	const countdown = 15 // s
	if c.Phase == climb.Loading && c.TimeLeft < countdown && geom.Floor(c.TimeLeft) < geom.Floor(c.before.TimeLeft) {
		v.PlayAt(tickCue, 0, geom.Vec3{})
	}
}

func (c *climbing) playRope(v *present.View) {
	if c.Phase == climb.Riding {
		pace := min(c.InPhase, 1)
		v.PlayLoop(present.Loop{
			Clip: "builtin:pulley", Entity: c.Lift, Level: 0.35 * pace, Speed: 0.6 + 0.4*pace, Range: 50,
		})
	}
}

func answerClimb(v *present.View, event *world.Event) {
	c := climbOf(v)
	if !c.on {
		return
	}
	switch event.Kind {
	case world.LevelChanged:
		present.State[news](v, 0).message = "" // The crag has a banner of its own.
	case climb.CragStarted:
		v.PlayAt(tollCue, 0, event.Position)
	case climb.LiftRose:
		v.PlayOn(brakeCue, c.Lift, 1)
		v.PlayOn(lidCue, c.Bucket, 1)
		v.ShakeAt(event.Position, 1.6)
	case climb.SlabFell:
		answerSlab(v, event)
	case climb.ClimbedOut:
		if !player.IsPlayer(v.Frame, event.Entity) {
			v.Post("A monster is climbing out of the bucket")
		}
	case climb.Rescued:
		v.Post(playerName(v, event.Other) + " pulled " + playerName(v, event.Entity) + " out")
	case climb.ClimbEnded:
		if c.Result != climb.Won {
			v.PlayAt(ropeCutCue, 0, event.Position)
			v.Shake(2)
		}
	}
}

func drawBucketGizmo(c debugdraw.GizmoCanvas) {
	space := climb.BucketSpace()
	space.Max.Y = 0 // its rim
	c.Pen.Box(c.Frame.Pose(c.Entity).Mul(geom.At(space.Center())), space.Size())
}
