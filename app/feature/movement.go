package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

var movementPresenter = present.Presenter{
	Update: func(v *present.View) {
		showSteps(v)
		widenWithSpeed(v)
		if v.Avatar != 0 && walks(v) {
			*present.State[timeWalked](v, 0) += timeWalked(v.Played)
		}
	},
	Sound: playSteps,
	Event: func(v *present.View, event *world.Event) {
		if event.Kind == movement.Jumped {
			v.Emit(landingDust, event.Position, up, 0.35)
			v.PlayOn(jumpCue, event.Entity, 1)
		}
	},
	Hints: []present.Hint{
		{Action: "move", Text: "Walk", Priority: 70, Due: always, Doing: walks, Practice: 0.7},
		{Action: "jump", Text: "Jump up", Priority: 60, Due: facesLedge, Doing: jumps},
		{Action: "sprint", Text: "Hold to sprint", Priority: 10, Due: hasWalkedFar, Doing: sprints, Practice: 0.4},
	},
}

var (
	stepDust = []particle.Spray{particle.Puffs(2, 0.5, 0.06)}
	jumpCue  = &present.Cue{Clips: clips("jump"), Level: 0.2, Range: 20, Vary: 1.5, Rest: 0.2}
)

func showSteps(v *present.View) {
	const dusty = 5 // m/s
	for _, c := range v.Characters() {
		for side, leg := range figure.Legs {
			if !c.Landed(side) {
				continue
			}
			if c.Heavy {
				v.ShakeAt(c.Pose.Hips, 0.25)
			}
			if v.Played > 0 && (c.Heavy || speedOf(v.Frame, c.Entity) > dusty) {
				v.Emit(stepDust, c.Places[leg+2].Position, up, 1.3)
			}
		}
	}
}

// speedOverFloor leaves out the speed of what a character stands on, and any up or down.
func speedOverFloor(f *world.Frame, e ecs.Entity, tracker *ground.Tracker) float32 {
	_, floor := tracker.Surface()
	return f.Physics.Velocity(f.Body(e)).Sub(floor).Flat().Length()
}

// widening is the degrees that speed adds to the field of view.
type widening struct{ degrees float32 }

func widenWithSpeed(v *present.View) {
	const brisk, fastest, widest = 4.5, 12, 11 // m/s, m/s, degrees
	speed := speedOf(v.Frame, v.Avatar)
	if tracker := ground.Trackers.Get(v.Frame, v.Avatar); tracker != nil && !jumppad.InFlight(v.Frame, v.Avatar) {
		speed = speedOverFloor(v.Frame, v.Avatar, tracker)
	}
	w := present.State[widening](v, 0)
	w.degrees = geom.Lerp(w.degrees, widest*geom.Clamp((speed-brisk)/(fastest-brisk), 0, 1), v.Ease(5))
	v.Camera.FieldOfView += w.degrees
}

// pace is how far a character has gone since its last footstep. It goes by drawn time, which never rolls back.
type pace struct{ metres float32 }

func playSteps(v *present.View) {
	const stride, stroll, run = 1.2, 0.5, 7 // m, as the legs are drawn; m/s; m/s
	for e := range ragdoll.Ragdollables.All(v.Frame) {
		p, tracker := present.State[pace](v, e), ground.Trackers.Get(v.Frame, e)
		if tracker == nil || !tracker.Grounded() || ragdoll.Owners.Has(v.Frame, e) {
			p.metres = 0
			continue
		}
		if c := v.Character(e); c != nil && c.Motion.Carriage == figure.Teeter { // Its steps are few enough to count.
			if c.Landed(0) || c.Landed(1) {
				playFootstep(v, e, 1)
			}
			continue
		}
		speed := speedOverFloor(v.Frame, e, tracker)
		p.metres += speed * v.Elapsed
		if speed < stroll {
			p.metres = 0.7 * stride // The first step comes soon.
		} else if p.metres >= stride {
			p.metres = min(p.metres-stride, stride/2)
			playFootstep(v, e, geom.Lerp(0.4, 1.2, min(speed/run, 1)))
		}
	}
}

// timeWalked is the seconds for which the local player has walked.
type timeWalked float32

func avatarControls(v *present.View) *player.Controls {
	return player.AllControls.Get(v.Frame, v.Avatar)
}

func walks(v *present.View) bool { return avatarControls(v).DesiredMove() != geom.Vec3{} }

func hasWalkedFar(v *present.View) bool { return walks(v) && *present.State[timeWalked](v, 0) > 8 }

func sprints(v *present.View) bool { return walks(v) && avatarControls(v).Down(world.Sprint) }

func jumps(v *present.View) bool {
	tracker := ground.Trackers.Get(v.Frame, v.Avatar)
	return !v.AvatarDown && tracker != nil && !tracker.Touching() && avatarControls(v).Down(world.Jump)
}

// facesLedge reports whether a wall that a jump would clear is just ahead, with room to stand on it.
func facesLedge(v *present.View) bool {
	const knee, overJump, ahead, onto = 0.55, 1.2, 2, 0.9 // m
	f := v.Frame
	feet, forward := f.Pose(v.Avatar).Position, avatarControls(v).Heading().Forward()
	face, found := f.Physics.Ray(feet.Add(geom.Up(knee)), forward.Scale(ahead), physics.Filter{StaticOnly: true})
	if !found || face.Normal.Y > 0.3 {
		return false
	}
	over := face.Position.AddScaled(forward, onto).Add(geom.Up(overJump - knee))
	return !f.Blocked(feet.Add(geom.Up(overJump)), over) && f.Blocked(over, over.Sub(geom.Up(overJump-knee)))
}
