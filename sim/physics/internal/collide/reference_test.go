package collide

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"tumbledown/sim/geom"
)

// This file is the brute force that the tests judge by. It is in float64, and shares no geometry with the package.

type exact [3]float64

func widen(v geom.Vec3) exact { return exact{float64(v.X), float64(v.Y), float64(v.Z)} }

func (a exact) plus(b exact, s float64) exact {
	return exact{a[0] + s*b[0], a[1] + s*b[1], a[2] + s*b[2]}
}
func (a exact) sub(b exact) exact   { return a.plus(b, -1) }
func (a exact) dot(b exact) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a exact) length() float64     { return math.Sqrt(a.dot(a)) }
func (a exact) cross(b exact) exact {
	return exact{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// cloud is the hull of some points, grown by a radius.
type cloud struct {
	points []exact
	radius float64
}

func cloudOf(points ...geom.Vec3) cloud {
	var c cloud
	for _, point := range points {
		c.points = append(c.points, widen(point))
	}
	return c
}

func (c cloud) at(pose geom.Pose) cloud {
	u, w := widen(pose.Orientation.Vector()), float64(pose.Orientation.W)
	moved := cloud{radius: c.radius}
	for _, p := range c.points {
		turned := p.plus(u.cross(u.cross(p).plus(p, w)), 2/(u.dot(u)+w*w))
		moved.points = append(moved.points, turned.plus(widen(pose.Position), 1))
	}
	return moved
}

func (c cloud) spans() []exact {
	var spans []exact
	for i, p := range c.points {
		for _, q := range c.points[:i] {
			spans = append(spans, p.sub(q))
		}
	}
	return spans
}

func (c cloud) shadow(direction exact) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range c.points {
		d := p.dot(direction)
		if d < low {
			low = d
		}
		if d > high {
			high = d
		}
	}
	return low - c.radius, high + c.radius
}

// gapAlong returns how far b is beyond a in a unit direction.
func gapAlong(a, b cloud, direction exact) float64 {
	_, high := a.shadow(direction)
	low, _ := b.shadow(direction)
	return low - high
}

// signedDistance returns the greatest gap in any direction, by trying every one that any two features could give.
func signedDistance(a, b cloud) float64 {
	best := math.Inf(-1)
	try := func(direction exact) {
		if length := direction.length(); length > 1e-20 {
			direction = exact{}.plus(direction, 1/length)
			lowA, highA := a.shadow(direction)
			lowB, highB := b.shadow(direction)
			best = max(best, lowB-highA, lowA-highB)
		}
	}
	spans := append(append(a.spans(), b.spans()...), exact{1, 0, 0}, exact{0, 1, 0})
	for i, span := range spans {
		for _, other := range spans[:i] {
			try(span.cross(other))
		}
	}
	for _, pair := range [][2]cloud{{a, b}, {b, a}} {
		for _, p := range pair[0].points {
			for i, q := range pair[1].points {
				try(p.sub(q))
				for _, r := range pair[1].points[:i] {
					try(q.sub(r).cross(p.sub(q)).cross(q.sub(r)))
				}
			}
		}
	}
	return best
}

// sample is a shape, and the same again for the brute force.
type sample struct {
	Shape
	cloud cloud
	name  string
}

func sphereSample(radius float32) sample {
	return sample{NewSphere(radius), cloud{[]exact{{}}, float64(radius)}, fmt.Sprint("sphere ", radius)}
}

func capsuleSample(radius, height float32) sample {
	half := float64(height)/2 - float64(radius)
	core := cloud{[]exact{{0, -half, 0}, {0, half, 0}}, float64(radius)}
	return sample{NewCapsule(radius, height), core, fmt.Sprint("capsule ", radius, height)}
}

func boxCorners(size geom.Vec3) []geom.Vec3 {
	var corners []geom.Vec3
	for i := range 8 {
		corners = append(corners, size.Mul(geom.V(float32(i&1)-0.5, float32(i>>1&1)-0.5, float32(i>>2)-0.5)))
	}
	return corners
}

func boxSample(size geom.Vec3) sample {
	return sample{NewBox(size), cloudOf(boxCorners(size)...), fmt.Sprint("box ", size)}
}

func hullSample(tb testing.TB, points []geom.Vec3) sample {
	tb.Helper()
	hull, err := NewHull(points)
	if err != nil {
		tb.Fatal(err)
	}
	return sample{HullShape(hull), cloudOf(points...), fmt.Sprint("hull of ", len(points))}
}

// dice makes random things. When square, it keeps to a coarse grid and to eighths of a turn,
// so that edges are often parallel, faces flush and centres the same.
type dice struct {
	geom.Random
	square bool
}

func (d *dice) number(low, high float32) float32 {
	if d.square {
		return geom.Lerp(low, high, float32(d.Below(5))/4)
	}
	return d.Between(low, high)
}

func (d *dice) vector(reach float32) geom.Vec3 {
	return geom.V(d.number(-reach, reach), d.number(-reach, reach), d.number(-reach, reach))
}

func (d *dice) direction() geom.Vec3 {
	for {
		if v := d.vector(1); v.Length() > 0.1 && v.Length() <= 1 {
			return v.Unit()
		}
	}
}

func (d *dice) turn() geom.Quat {
	if d.square {
		return geom.Euler(geom.V(d.number(0, geom.Pi), d.number(0, geom.Pi), d.number(0, 2*geom.Pi)))
	}
	return geom.AxisAngle(d.direction(), d.Between(0, 2*geom.Pi))
}

func (d *dice) pose(reach float32) geom.Pose {
	return geom.Pose{Position: d.vector(reach), Orientation: d.turn()}
}

// shape returns a convex shape that is about size across.
func (d *dice) shape(tb testing.TB, size float32) sample {
	tb.Helper()
	extents := geom.V(d.number(0.25, 1.25), d.number(0.25, 1.25), d.number(0.25, 1.25)).Scale(size)
	switch d.Below(5) {
	case 0:
		return sphereSample(extents.X / 2)
	case 1:
		return capsuleSample(extents.X/4, extents.X/2+d.number(0, size))
	case 2, 3:
		return boxSample(extents)
	}
	if d.square {
		return hullSample(tb, boxCorners(extents)[d.Below(4):])
	}
	points := make([]geom.Vec3, 6+d.Below(4))
	for i := range points {
		points[i] = d.direction().Mul(extents).Scale(0.6)
	}
	return hullSample(tb, points)
}

var soak = flag.Int("soak", 1, "run this many times as many random cases")

// forSeeds runs a check with each of count seeds, and stops after a few failures.
// It also runs the rare seeds, which reach cases that only a soak would.
func forSeeds(t *testing.T, count int, check func(d *dice) error, rare ...int) {
	t.Helper()
	failures := 0
	try := func(seed int) {
		if err := check(&dice{geom.Random(seed), seed%3 == 0}); err != nil { // Every third rolls square.
			t.Errorf("seed %d: %v", seed, err)
			failures++
		}
	}
	for _, seed := range rare {
		try(seed)
	}
	for seed := 0; seed < count**soak && failures < 5; seed++ {
		try(seed)
	}
}

func near(a, b, tolerance float32) bool { return geom.Abs(a-b) <= tolerance }

func turned(position geom.Vec3, x, y, z float32) geom.Pose {
	return geom.Pose{Position: position, Orientation: geom.Euler(geom.V(x, y, z).Scale(geom.Degree))}
}

// wellFormed checks what is promised of every result of Collide.
func wellFormed(manifolds []Manifold, margin float32) error {
	ids := map[uint32]bool{}
	for _, m := range manifolds {
		if !near(m.Normal.Length(), 1, 1e-5) || m.Count < 1 {
			return fmt.Errorf("malformed manifold %+v", m)
		}
		for _, p := range m.Points[:m.Count] {
			if !p.Position.Finite() || !geom.Finite(p.Separation) || p.Separation > margin || ids[p.ID] {
				return fmt.Errorf("malformed or repeated point %+v in %+v", p, manifolds)
			}
			ids[p.ID] = true
		}
	}
	return nil
}

func (m Manifold) String() string { return fmt.Sprintf("\n%.4f: %.4v", m.Normal, m.Points[:m.Count]) }

func leastSeparation(manifolds []Manifold) float32 {
	least := float32(math.Inf(1))
	for _, m := range manifolds {
		for _, p := range m.Points[:m.Count] {
			least = min(least, p.Separation)
		}
	}
	return least
}

func collideOnce(a, b Shape, pose geom.Pose, margin float32) []Manifold {
	return new(Scratch).Collide(&a, &b, pose, margin, new(Cache), nil)
}
