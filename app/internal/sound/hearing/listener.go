// Package hearing works out how a sound or a voice reaches the listener, past distance and walls.
// It only reads frames. It imports present, audio and sim, but no feature.
package hearing

import (
	"math"

	"tumbledown/app/present"
	"tumbledown/audio"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Listener is a pair of ears in a frame. Give it the presenters, and it is ready for Move.
type Listener struct {
	Presenters present.List

	Frame   *world.Frame
	Avatar  ecs.Entity // or zero, which leaves the ears where they were
	Pose    geom.Pose
	Elapsed float32 // seconds since the last move
	Roofed  float32 // from 0 under the sky to 1 indoors
}

// Move puts the ears on an avatar's head. They turn with the look's yaw, in degrees, and stay level even on a ragdoll.
func (l *Listener) Move(f *world.Frame, avatar ecs.Entity, yaw, elapsed float32) {
	const highestRoof = 12 // m
	l.Frame = f
	l.Avatar = avatar
	l.Elapsed = elapsed
	l.Pose.Orientation = geom.AxisAngle(geom.Up(1), yaw*geom.Degree)
	if avatar != 0 {
		l.Pose.Position = l.Traits(avatar).Head
	}
	l.Ease(&l.Roofed, Share(f.Blocked(l.Pose.Position, l.Pose.Position.Add(geom.Up(highestRoof)))), 0.7)
}

// Traits returns what the presenters know of an entity, such as where its head is.
func (l *Listener) Traits(e ecs.Entity) present.Traits { return l.Presenters.Traits(l.Frame, e) }

// Center returns where an entity's sounds come from.
func (l *Listener) Center(e ecs.Entity) geom.Vec3 { return l.Frame.Center(l.Traits(e).Core) }

// Ease brings a value nearer to another, with a lag in seconds.
func (l *Listener) Ease(value *float32, toward, lag float32) {
	*value += (toward - *value) * (1 - geom.Exp(-l.Elapsed/lag))
}

// Share returns 1 for true, and else 0.
func Share(whole bool) float32 {
	if whole {
		return 1
	}
	return 0
}

// Walled reports whether the level hides a sound. Neither its source counts, nor the surface that it lies on.
func (l *Listener) Walled(position geom.Vec3, source ecs.Entity) bool {
	const clearance = 0.35 // m
	f, way := l.Frame, position.Add(geom.Up(clearance)).Sub(l.Pose.Position)
	passable := func(body physics.BodyID) bool {
		return f.Physics.Motion(body) == physics.Dynamic || f.Owner(body) == source
	}
	_, hit := f.Physics.Ray(l.Pose.Position, way.Limit(max(way.Length()-clearance, 0)), physics.Filter{Skip: passable})
	return hit
}

// Muffling is what stands between a source and the listener. Both shares go from 0 to 1.
type Muffling struct {
	Wall   float32 // how far it is from in sight to around one corner
	Sealed float32 // and from there to having no path
}

// Sound returns how a sound reaches the ears. It has faded to nothing at its reach, in metres.
func (l *Listener) Sound(position geom.Vec3, reach, wall float32) audio.Place {
	const near, falloff, farCutoff = 2.5, 0.8, 3500
	distance := position.Distance(l.Pose.Position)
	level := power(near/max(distance, near), falloff) * fade(distance, reach/2, reach)
	return l.place(position, level, between(20000, farCutoff, min(distance/40, 1)),
		0.14+0.02*min(distance, 20), Muffling{Wall: wall})
}

// Voice returns how a voice reaches the ears, by the voice_occlusion config.
func (l *Listener) Voice(position geom.Vec3, muffling Muffling) audio.Place {
	const crisp = 12000 // Hz, which is above all that the codec keeps
	c, distance := presentation.VoiceOcclusions.Main(l.Frame), position.Distance(l.Pose.Position)
	halvings := logarithm(max(distance/c.NearDistance, 1)) / logarithm(c.HalfDistance/c.NearDistance)
	level := power(0.5, halvings) * fade(distance, (c.HalfDistance+c.Earshot)/2, c.Earshot)
	far := geom.Sqrt(geom.Clamp((distance-c.NearDistance)/(c.Earshot-c.NearDistance), 0, 1))
	return l.place(position, level, between(crisp, c.FarCutoff, far), 0.1+0.2*far, muffling)
}

func (l *Listener) place(position geom.Vec3, level, cutoff, reverb float32, m Muffling) audio.Place {
	const headSpace = 0.8 // m. Nearer than this a source draws in to the middle, and so never flips from ear to ear.
	c := presentation.VoiceOcclusions.Main(l.Frame)
	return audio.Place{
		Direction: l.Pose.Unapply(position).Scale(1 / headSpace).Limit(1),
		Level:     level * geom.Lerp(1, geom.Lerp(c.WallLevel, c.SealedLevel, m.Sealed), m.Wall),
		Cutoff:    between(cutoff, min(between(c.WallCutoff, c.SealedCutoff, m.Sealed), cutoff), m.Wall),
		Reverb:    reverb * geom.Lerp(0.8, 1.8, l.Roofed) * (1 + 0.5*m.Wall),
	}
}

// fade is 1 up to one distance, and eases to 0 at another.
func fade(distance, from, to float32) float32 {
	left := geom.Clamp((to-distance)/(to-from), 0, 1)
	return left * left * (3 - 2*left)
}

// between goes from one frequency to another by even octaves.
func between(from, to, share float32) float32 { return from * power(to/from, share) }

func power(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

func logarithm(x float32) float32 { return float32(math.Log(float64(x))) }
