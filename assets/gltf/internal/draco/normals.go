package draco

import "tumbledown/sim/geom"

// An octahedron is unfolded into a square, so that two integers from 0 to twice its centre give a direction.
// The diamond in the middle of the square is the half where x is positive.
type octahedron struct{ centre int32 }

// octahedron returns the one whose integers are of a size in bits.
func (d *decoder) octahedron(size int) octahedron {
	d.check(size >= 2 && size <= 30, values)
	return octahedron{1<<(size-1) - 1}
}

func abs[T int32 | int64](x T) T { return max(x, -x) }

func (o octahedron) direction(s, t int32) geom.Vec3 {
	step := 1 / float32(o.centre)
	y := float32(float32(s)*step) - 1
	z := float32(float32(t)*step) - 1
	x := 1 - geom.Abs(y) - geom.Abs(z)
	unfold := func(v float32) float32 {
		if v < 0 {
			return v - min(x, 0)
		}
		return v + min(x, 0)
	}
	v := geom.V(x, unfold(y), unfold(z))
	return v.Scale(1 / v.Length())
}

// correct adds a correction, which was taken with the guess moved into the diamond's lower left quarter.
func (o octahedron) correct(guess, entry []int32) {
	s, t := guess[0]-o.centre, guess[1]-o.centre
	outside := abs(s)+abs(t) > o.centre
	if outside {
		s, t = o.invert(s, t)
	}
	turns := 0
	for ; turns < 4 && (s != 0 || t != 0) && (s >= 0 || t > 0); turns++ {
		s, t = t, -s
	}
	s, t = o.wrap(s+entry[0]), o.wrap(t+entry[1])
	for range turns {
		s, t = -t, s
	}
	if outside {
		s, t = o.invert(s, t)
	}
	entry[0], entry[1] = s+o.centre, t+o.centre
}

func (o octahedron) wrap(x int32) int32 {
	switch period := 2*o.centre + 1; {
	case x > o.centre:
		return x - period
	case x < -o.centre:
		return x + period
	}
	return x
}

// invert mirrors a point, given from the centre, in the nearest edge of the diamond.
func (o octahedron) invert(s, t int32) (int32, int32) {
	switch {
	case s >= 0 && t >= 0:
		return o.centre - t, o.centre - s
	case s <= 0 && t <= 0:
		return -o.centre - t, -o.centre - s
	case s > 0:
		return t + o.centre, s - o.centre
	}
	return t - o.centre, s + o.centre
}

// faceNormals guesses the sum of the normals of the faces about a vertex, by their areas, or with a flag its opposite.
func (d *decoder) faceNormals(a *attribute, o octahedron) predictor {
	d.check(d.positions != nil, values)
	flipped := d.flags()
	return func(entry int32, guess []int32) bool {
		var sum vector
		start := a.order.reachedAt[entry]
		origin := d.position(start)
		for c := range a.order.fan(start) {
			p, q := d.position(next(c)).minus(origin), d.position(previous(c)).minus(origin)
			sum[0] += p[1]*q[2] - p[2]*q[1]
			sum[1] += p[2]*q[0] - p[0]*q[2]
			sum[2] += p[0]*q[1] - p[1]*q[0]
		}
		x, y, z := o.project(sum)
		if flipped.next() {
			x, y, z = -x, -y, -z
		}
		guess[0], guess[1] = o.flatten(x, y, z)
		return true
	}
}

// project scales a vector to lie on the octahedron.
func (o octahedron) project(v vector) (x, y, z int32) {
	const most = 1 << 29
	if size := abs(v[0]) + abs(v[1]) + abs(v[2]); size > most {
		for i := range v {
			v[i] /= size / most
		}
	}
	size := abs(v[0]) + abs(v[1]) + abs(v[2])
	if size == 0 {
		return o.centre, 0, 0
	}
	x = int32(v[0] * int64(o.centre) / size)
	y = int32(v[1] * int64(o.centre) / size)
	z = o.centre - abs(x) - abs(y)
	if v[2] < 0 {
		z = -z
	}
	return x, y, z
}

// flatten returns the place in the square of a point on the octahedron.
func (o octahedron) flatten(x, y, z int32) (s, t int32) {
	side := 2 * o.centre
	s, t = y+o.centre, z+o.centre
	if x < 0 {
		s, t = abs(z), abs(y)
		if y >= 0 {
			s = side - s
		}
		if z >= 0 {
			t = side - t
		}
	}
	// Places on the square's edge come in pairs that are one direction, and so do all four of its corners.
	switch {
	case s%side == 0 && t%side == 0:
		return side, side
	case s == 0 && t > o.centre, s == side && t < o.centre:
		return s, side - t
	case t == 0 && s > o.centre, t == side && s < o.centre:
		return side - s, t
	}
	return s, t
}
