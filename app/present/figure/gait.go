package figure

import "tumbledown/sim/geom"

// gait is the two feet. One that is down does not move on the floor.
type gait struct {
	feet     [2]foot
	phase    float32   // of the left foot, from 0 as it lands to 1 as it lands again
	duty     float32   // the share of that for which a foot is down
	lead     geom.Vec3 // how far ahead of its home a foot lands
	stepping bool
}

type foot struct {
	offset geom.Vec3 // from the figure's origin, level, along the world's axes
	yaw    float32
	swing  float32 // from 0 to 1 through the air
	lifted bool
	landed bool // in the last update

	fromOffset         geom.Vec3
	fromYaw, fromPhase float32
}

// walk is what the feet have to keep up with.
type walk struct {
	moved, velocity geom.Vec3 // over the floor, level
	homes           [2]geom.Vec3
	yaw             float32
	leg             float32 // its length
}

func (g *gait) rest(w *walk) {
	*g = gait{duty: 0.5}
	for i := range g.feet {
		g.feet[i] = foot{offset: w.homes[i], yaw: w.yaw}
	}
}

// strain is 1 or more for a foot that is too far from where it would stand.
func (g *gait) strain(w *walk, i int) float32 {
	const farthest, mostTwist = 0.16, 0.6 // legs, rad
	return max(g.feet[i].offset.Distance(w.homes[i])/(farthest*w.leg),
		geom.Abs(geom.WrapAngle(g.feet[i].yaw-w.yaw))/mostTwist)
}

func (g *gait) update(w *walk, seconds float32) {
	const calm, slowest = 0.25, 1.8 // m/s, cycles a second
	speed := w.velocity.Length()
	// Short legs at these speeds must bound: a foot is down only for as far as it can reach.
	step := min(0.6*w.leg+0.2*speed, 1.82*w.leg)
	rate := max(speed/(2*step), slowest*0.4, slowest*(1-speed))
	g.duty = min(0.56, 0.92*w.leg*rate/max(speed, calm))
	g.lead = g.lead.Lerp(w.velocity.Scale(g.duty/rate/2), 1-geom.Exp(-18*seconds))
	for i := range g.feet {
		f := &g.feet[i]
		f.landed = false
		if !f.lifted {
			f.offset = f.offset.Sub(w.moved)
		}
	}

	if !g.stepping {
		left, right := g.strain(w, 0), g.strain(w, 1)
		g.stepping = speed > calm || max(left, right) > 1
		if !g.stepping {
			return
		}
		g.phase = g.duty
		if right > left {
			g.phase -= 0.5
		}
	}
	g.phase = fraction(g.phase + rate*seconds)
	for i := range g.feet {
		g.swing(w, i, rate, seconds)
	}
	if speed < calm && !g.feet[0].lifted && !g.feet[1].lifted && max(g.strain(w, 0), g.strain(w, 1)) < 0.5 {
		g.stepping = false
		return
	}
	for i := range g.feet {
		f, phase := &g.feet[i], g.phaseOf(i)
		due := phase >= g.duty && (speed > calm || !g.feet[1-i].lifted)
		if overreached := f.offset.Distance(w.homes[i]) > 0.55*w.leg; !f.lifted && (due || overreached && !f.landed) {
			f.lifted = true
			f.swing = 0
			f.fromOffset = f.offset
			f.fromYaw = f.yaw
			f.fromPhase = phase
		}
	}
}

func fraction(x float32) float32 { return x - geom.Floor(x) }

func (g *gait) phaseOf(i int) float32 { return fraction(g.phase + 0.5*float32(i)) }

// swing carries a lifted foot ahead by as much as it will be left behind, and puts it down.
func (g *gait) swing(w *walk, i int, rate, seconds float32) {
	const quickest = 0.16 // s
	f := &g.feet[i]
	if !f.lifted {
		return
	}
	goal := w.homes[i].Add(g.lead)
	duration := max((1-f.fromPhase)/rate, quickest)
	f.swing += seconds / duration
	if f.swing >= 1 {
		late := min((f.swing-1)*duration, g.duty/rate)
		*f = foot{offset: goal.AddScaled(w.velocity, -late), yaw: w.yaw, landed: true}
		return
	}
	// At both ends it goes partly with the floor, which kicks the heel up behind and reaches out ahead.
	t, eased := f.swing, Ramp(0, 1, f.swing)
	trail := w.velocity.Scale(-0.45 * duration).Limit(1.2 * w.leg)
	f.offset = f.fromOffset.Lerp(goal, eased).AddScaled(trail, t*(1-t)*(1-2*t))
	f.yaw = f.fromYaw + geom.WrapAngle(w.yaw-f.fromYaw)*eased
}
