package feature

import (
	"fmt"
	"image/color"

	"tumbledown/app/present"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

var playerPresenter = present.Presenter{
	Place:    smoothStairs,
	Animate:  animatePlayers,
	Update:   followAvatar,
	Describe: describeEyes,
	Hints: []present.Hint{{
		Action: "look", Text: "Look around", Priority: 65, Due: always, Doing: turns, Practice: 0.15,
	}},
}

// playerColors keep the monster's green from the first few.
var playerColors = [...]world.Color{
	{0.92, 0.26, 0.2}, {0.22, 0.52, 0.95}, {0.98, 0.78, 0.2}, {0.68, 0.38, 0.9},
	{0.25, 0.82, 0.82}, {0.98, 0.55, 0.18}, {0.96, 0.5, 0.72}, {0.3, 0.75, 0.35},
	{0.95, 0.95, 0.92}, {0.24, 0.24, 0.3}, {0.74, 0.92, 0.25}, {0.85, 0.15, 0.62},
	{0.2, 0.24, 0.68}, {0.6, 0.8, 1}, {0.1, 0.48, 0.42}, {0.56, 0.14, 0.2},
}

func playerColor(number int) world.Color { return playerColors[number%len(playerColors)] }

// playerTone is a player's colour for the HUD.
func playerTone(number int) color.NRGBA {
	worn := playerColor(number)
	return color.NRGBA{uint8(255 * worn[0]), uint8(255 * worn[1]), uint8(255 * worn[2]), 255}
}

func animatePlayers(v *present.View) {
	for e, controls := range player.AllControls.All(v.Frame) {
		if c := v.Character(e); c != nil {
			_, pitch := controls.Angles()
			c.Motion.Pitch = pitch * geom.Degree
		}
	}
	for e, p := range player.Players.All(v.Frame) {
		if p.Number() < 0 {
			continue
		}
		v.Restyle(e).Tint = playerColor(p.Number())
		if c := v.Character(e); c != nil {
			c.Speech = v.Players[p.Number()].Mouth
		}
	}
}

func followAvatar(v *present.View) {
	if v.Avatar != 0 {
		v.Camera.Pose = geom.Pose{Position: avatarEyes(v), Orientation: v.Aim()}
	}
}

// avatarGaze returns where a press would aim now: from the frame's eyes, and not from between ticks, along the look.
func avatarGaze(v *present.View) geom.Pose {
	return geom.Pose{Position: player.Gaze(v.Frame, v.Avatar).Position, Orientation: v.Aim()}
}

// avatarEyes returns where the local player sees from, between the ticks.
func avatarEyes(v *present.View) geom.Vec3 {
	height := player.AllControls.Get(v.Frame, v.Avatar).EyeHeight - present.State[stairs](v, 0).lag
	return v.Pose(v.Avatar).Position.Add(geom.Up(height))
}

// stairs lets the eyes follow the feet a little late, so that steps feel like a ramp.
type stairs struct {
	lag    float32 // m by which the eyes are lower than the feet would have them
	feet   float32 // their height in the last update
	walked bool    // they were then on ground that neither rose nor sank
}

func smoothStairs(v *present.View) {
	const rate, furthest, fastestClimb = 9, 0.6, 10 // 1/s, m, m/s
	if v.Avatar == 0 {
		return
	}
	s, feet := present.State[stairs](v, 0), v.Pose(v.Avatar).Position.Y
	// Jumps, falls, lifts and teleports are felt as they are.
	var walks bool
	if tracker := ground.Trackers.Get(v.Frame, v.Avatar); tracker != nil && !ragdoll.Owners.Has(v.Frame, v.Avatar) {
		_, velocity := tracker.Surface()
		walks = tracker.Touching() && velocity.Y == 0
	}
	if rise := feet - s.feet; walks && s.walked && geom.Abs(rise) < furthest+fastestClimb*v.Elapsed {
		s.lag += rise
	}
	s.lag = geom.Clamp(s.lag*(1-v.Ease(rate)), -furthest, furthest)
	s.feet = feet
	s.walked = walks
	if s.lag < 0 { // Going down stairs, the eyes must not be left behind in a low ceiling.
		eyes := avatarEyes(v).Add(geom.Up(s.lag))
		s.lag = eyes.Y - sweepCamera(v.Frame, eyes, geom.Up(-s.lag)).Y
	}
}

// sweepCamera returns how far the camera gets along a path before the level stops it.
func sweepCamera(f *world.Frame, from, path geom.Vec3) geom.Vec3 {
	const radius = 0.2 // m; it holds the corners of the near plane
	loose := func(body physics.BodyID) bool { return f.Physics.Motion(body) == physics.Dynamic }
	if hit, found := f.Physics.Cast(physics.Sphere(radius), geom.At(from), path, physics.Filter{Skip: loose}); found {
		return from.AddScaled(path, hit.Fraction)
	}
	return from.Add(path)
}

func describeEyes(f *world.Frame, e ecs.Entity, traits present.Traits) present.Traits {
	if player.AllControls.Has(f, e) {
		traits.Head = player.Gaze(f, e).Position
	}
	return traits
}

func always(*present.View) bool { return true }

func turns(v *present.View) bool {
	before := player.AllControls.Get(v.Previous, v.Avatar)
	return before != nil && before.Heading() != player.AllControls.Get(v.Frame, v.Avatar).Heading()
}

// sees reports whether an entity is within some metres of the local avatar's eyes, with no wall between.
func sees(v *present.View, e ecs.Entity, within float32) bool {
	eyes, there := player.Gaze(v.Frame, v.Avatar).Position, ragdoll.Center(v.Frame, e)
	return eyes.Distance(there) < within && !v.Frame.Blocked(eyes, there)
}

// playerName returns nothing for anyone who is no player.
func playerName(v *present.View, e ecs.Entity) string {
	if !player.IsPlayer(v.Frame, e) {
		return ""
	}
	number := player.Players.Get(v.Frame, e).Number()
	if name := v.Players[number].Name; name != "" {
		return name
	}
	return fmt.Sprint("Player ", number+1)
}

// hasCompany reports whether there is more than one player. One who plays alone needs no feed.
func hasCompany(f *world.Frame) bool { return player.Count(f) > 1 }
