package effects

import (
	"maps"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// character is what has been heard of one.
// No event tells these things, so they go by drawn time, which never rolls back.
type character struct {
	walked  float32 // m since the last step
	falling bool
	state   enemy.State
}

var moods = map[enemy.State]*cue{enemy.Chase: growl, enemy.Hold: laugh, enemy.Return: puzzled}

func (x *Effects) watchCharacters() {
	f := x.ears.Frame
	maps.DeleteFunc(x.characters, func(e ecs.Entity, _ *character) bool { return !ragdoll.Ragdollables.Has(f, e) })
	for e := range ragdoll.Ragdollables.All(f) {
		if x.characters[e] == nil {
			x.characters[e] = &character{}
		}
		c, scream := x.characters[e], plummet
		x.walk(e, c)
		if monster := enemy.Enemies.Get(f, e); monster != nil {
			state, _ := monster.State()
			if mood := moods[state]; state != c.state && mood != nil && !ragdoll.Owners.Has(f, e) {
				x.playOn(mood, e, 1)
			}
			c.state = state
			scream = ogreFalls
		}
		was := c.falling
		c.falling = x.isFallingOff(e)
		if c.falling && !was {
			x.playOn(scream, e, 1)
		}
	}
}

func (x *Effects) walk(e ecs.Entity, c *character) {
	const stride, stroll, run = 1.2, 0.5, 7 // m, as the legs are drawn; m/s
	f := x.ears.Frame
	tracker := ground.Trackers.Get(f, e)
	if tracker == nil || !tracker.Grounded() || ragdoll.Owners.Has(f, e) {
		c.walked = 0
		return
	}
	_, floor := tracker.Surface()
	speed := f.Physics.Velocity(f.Body(e)).Sub(floor).Flat().Length()
	c.walked += speed * x.ears.Elapsed
	if speed < stroll {
		c.walked = 0.7 * stride // The first step comes soon.
	} else if c.walked >= stride {
		c.walked = min(c.walked-stride, stride/2)
		x.footfall(e, geom.Lerp(0.4, 1.2, min(speed/run, 1)))
	}
}

// footfall sounds what a character stands on. What hangs on joints, as a bridge does, creaks.
func (x *Effects) footfall(e ecs.Entity, share float32) {
	f := x.ears.Frame
	// A ball, so that it finds a plank even over the gap between two.
	hit, _ := f.Physics.Cast(physics.Sphere(0.2), geom.At(f.Pose(e).Position.Add(geom.Up(0.5))),
		geom.Up(-0.8), physics.Filter{Except: f.Body(e)})
	step := surfaceOf(f, ecs.Entity(hit.Owner)).step
	if enemy.Enemies.Has(f, e) {
		step = stomp
	}
	x.playOn(step, e, share)
	if hit.Body != 0 && len(world.Joints.Of(f, f.Owner(hit.Body))) > 0 && !ragdoll.Limbs.Has(f, f.Owner(hit.Body)) {
		x.playAt(rope, e, hit.Position)
	}
}

// isFallingOff reports whether a character is dropping fast, with nothing under it all the way down.
func (x *Effects) isFallingOff(e ecs.Entity) bool {
	const fast = 8 // m/s, which a jump does not reach
	f := x.ears.Frame
	from := middle(f, e)
	return f.Physics.Velocity(f.Body(ragdoll.Core(f, e))).Y < -fast && !jumppad.InFlight(f, e) &&
		!f.Blocked(from, geom.V(from.X, f.Settings().FallY, from.Z))
}
