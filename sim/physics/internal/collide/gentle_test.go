package collide

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"tumbledown/sim/geom"
)

func bumps(x, z float32) float32 { return float32(0.005 * math.Sin(float64(900*x*z+70*x))) }

func TestContactsWithGentleGroundAgreeWithBruteForce(t *testing.T) {
	stretched := grid(16, 0.3, func(x, z float32) float32 { return downs(x, z) / 4 })
	for i := range stretched {
		stretched[i].X *= 20
	}
	for name, ground := range map[string]soup{
		"downs": grid(20, 0.3, downs), "bumps": grid(40, 0.12, bumps), "slivers": stretched,
	} {
		t.Run(name, func(t *testing.T) {
			mesh := meshOf(t, ground)
			var s Scratch
			forSeeds(t, 25, func(d *dice) error {
				b := []sample{
					boxSample(geom.V(2, 0.02, 0.2)), boxSample(geom.V(0.5, 0.4, 0.7)),
					hullSample(t, prism(6, 0.2, 1.5)),
					d.shape(t, 0.6),
				}[d.Below(4)]
				pose := standing(d, &b.Shape, 0.6, 1)
				hit, _ := s.Cast(&mesh, &b.Shape, pose, geom.Up(-2))
				pose.Position.Y -= 2*hit.Fraction + d.number(-0.01, 0.012)
				margin := [...]float32{Margin, 0.1}[d.Below(2)]
				got := s.Collide(&mesh, &b.Shape, pose, margin, new(Cache), nil)
				want := ground.distance(b.cloud.at(pose), 0.03)
				// In a hollow, the way out along one face's normal is a little longer than the shortest.
				if depth := float64(leastSeparation(got)); depth > want+0.002 || depth < min(want, 1.5*want)-0.002 ||
					slices.ContainsFunc(got, func(m Manifold) bool { return m.Normal.Y < gentleCosine }) {
					return fmt.Errorf("%s at %v is %g apart: %+v", b.name, pose, want, got)
				}
				return wellFormed(got, margin)
			})
		})
	}
}

func TestTheEndOfAThinPlankIsNotPushedIntoBumpyGround(t *testing.T) {
	ground := meshOf(t, grid(40, 0.12, bumps))
	planks := []Shape{NewBox(geom.V(2, 0.02, 0.2)), NewBox(geom.V(1, 0.005, 1))}
	var s Scratch
	forSeeds(t, 300, func(d *dice) error {
		b := &planks[d.Below(2)]
		pose := turned(d.vector(0.6).Flat().Add(geom.Up(0.1)), d.number(-0.2, 0.2), d.number(0, 360), 0)
		hit, _ := s.Cast(&ground, b, pose, geom.Up(-0.2))
		pose.Position.Y -= 0.2*hit.Fraction + Slop + d.number(0, 0.7*b.inner)
		got := s.Collide(&ground, b, pose, Margin, new(Cache), nil)
		if len(got) == 0 || slices.ContainsFunc(got, func(m Manifold) bool { return m.Normal.Y < gentleCosine }) {
			return fmt.Errorf("at %v: %+v", pose, got)
		}
		return nil
	})
}

func TestABoxAcrossAGentleRidgeIsHeldAtBothEdgesAlongItsOwnNormal(t *testing.T) {
	roof := meshOf(t, grid(8, 1, func(x, _ float32) float32 { return -0.1 * geom.Abs(x) }))
	forSeeds(t, 200, func(d *dice) error {
		pose := turned(geom.V(0, 0, d.number(-1, 1)), 0, 0, d.number(-3, 3))
		pose.Position = pose.Apply(geom.V(d.number(-0.1, 0.1), 0.499, 0))
		got := collideOnce(roof, NewBox(geom.V(2, 1, 1)), pose, Margin)
		if len(got) != 1 || got[0].Normal.Distance(pose.Orientation.Rotate(geom.Up(1))) > 0.001 {
			return fmt.Errorf("at %v: %+v", pose, got)
		}
		for _, side := range []float32{-0.5, 0.5} {
			if !slices.ContainsFunc(got[0].Points[:got[0].Count], func(p Point) bool {
				return p.Position.Distance(geom.V(0, 0, pose.Position.Z+side)) < 0.002
			}) {
				return fmt.Errorf("at %v, one edge is not held: %+v", pose, got)
			}
		}
		return nil
	})
}

func TestTheTipOfASharpConeIsACreaseThoughItsFoldsAreGentle(t *testing.T) {
	const sides = 48
	rim := func(i int) geom.Vec3 {
		sin, cos := geom.SinCos(float32(i%sides) * 2 * geom.Pi / sides)
		return geom.V(cos, 0, sin)
	}
	for height, sharp := range map[float32]bool{0.1: false, 2: true} {
		var cone soup
		for i := range sides {
			cone = append(cone, geom.Up(height), rim(i), rim(i+1))
		}
		var s surface
		s.weld(cone, cone.indices())
		s.findCreases()
		if s.creased[0] != sharp {
			t.Errorf("at a height of %g, creased is %v", height, s.creased[0])
		}
	}
}
