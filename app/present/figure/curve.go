package figure

import "tumbledown/sim/geom"

// A Key is a value at a moment.
type Key struct {
	At    float32
	Value geom.Vec3
}

// A Track eases from key to key.
type Track []Key

// At returns the value at a moment. Before and after the keys it holds still.
func (t Track) At(moment float32) geom.Vec3 {
	for i := 1; i < len(t); i++ {
		if moment < t[i].At {
			return t[i-1].Value.Lerp(t[i].Value, Ramp(t[i-1].At, t[i].At, moment))
		}
	}
	return t[len(t)-1].Value
}

// Ramp goes smoothly from 0 where x is at from to 1 where it is at to.
func Ramp(from, to, x float32) float32 {
	t := geom.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// chase moves a value toward a goal, at a rate per second.
func chase(value *float32, goal, rate, seconds float32) {
	*value += (goal - *value) * (1 - geom.Exp(-rate*seconds))
}

// fade moves a weight steadily to 1 or to 0, over a duration.
func fade(weight *float32, on bool, duration, seconds float32) {
	if !on {
		seconds = -seconds
	}
	*weight = geom.Clamp(*weight+seconds/duration, 0, 1)
}

// Sin returns the sine of an angle.
func Sin(angle float32) float32 {
	sin, _ := geom.SinCos(angle)
	return sin
}

func cos(angle float32) float32 { return Sin(angle + geom.Pi/2) }

func yawed(angle float32) geom.Quat { return geom.AxisAngle(geom.Up(1), angle) }

// nearer returns whichever of q and -q, which are the same turn, is nearer to another.
func nearer(q, other geom.Quat) geom.Quat {
	if q.Dot(other) < 0 {
		return geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: -q.W}
	}
	return q
}

// nlerp is [geom.Quat.Lerp], but goes the way round that the signs say, which may be the longer one.
func nlerp(q, r geom.Quat, t float32) geom.Quat {
	v := q.Vector().Lerp(r.Vector(), t)
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: geom.Lerp(q.W, r.W, t)}.Unit()
}
