package physics

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
)

// supports each build something light on the floor, of a size, and return how high it is.
var supports = map[string]func(l *lab, size, ratio float32) float32{
	"a cube": func(l *lab, size, _ float32) float32 {
		l.drop(cube(size), geom.Up(size/2), 1)
		return size
	},
	"a small cube": func(l *lab, size, _ float32) float32 {
		l.drop(cube(size/2), geom.Up(size/4), 1)
		return size / 2
	},
	"a plank": func(l *lab, size, _ float32) float32 {
		l.drop(Box(v(2.5, 0.05, 1.2).Scale(size)), geom.Up(size/40), 1)
		return size / 20
	},
	"four blocks": func(l *lab, size, _ float32) float32 {
		for i := range 4 {
			l.drop(cube(size/2), v(float32(i%2)*0.6-0.3, 0.25, float32(i/2)*0.6-0.3).Scale(size), 1)
		}
		return size / 2
	},
	"a cube of middling mass on another": func(l *lab, size, ratio float32) float32 {
		l.drop(cube(size), geom.Up(size/2), 1)
		l.drop(cube(size), geom.Up(size*1.5), geom.Sqrt(ratio))
		return 2 * size
	},
}

// land runs until a falling body has had time to settle at a height, and returns how far it bounced and sank.
func (l *lab) land(id BodyID, height float32) (bounce, squeeze float32) {
	landed := false
	for tick := 0; tick < 240 && !l.Asleep(id); tick++ {
		l.run(1)
		landed = landed || l.Velocity(id).Y > -0.05
		if landed {
			bounce = max(bounce, l.at(id).Y-height)
		}
		squeeze = max(squeeze, height-l.at(id).Y)
	}
	return bounce, squeeze
}

func TestAHeavyBodyLandsOnALightOneAndStays(t *testing.T) {
	for name, build := range supports {
		t.Run(name, func(t *testing.T) {
			for seed := range geom.Random(24 * *soak) {
				r, l := seed, newLab(t)
				l.Sleep = true
				l.floor()
				ratio := []float32{2, 4, 8, 20, 60, 100, 300, 1000}[seed%8]
				size, fall := r.Between(0.3, 1.5), geom.Exp(r.Between(-2, 2.3))
				rest := randomVec(&r, size/16).Flat().Add(geom.Up(build(l, size, ratio) + size/2))
				turn := geom.Euler(geom.Up(float32(r.Below(2)) / 2))
				start := geom.Pose{Position: rest.Add(geom.Up(fall)), Orientation: turn}
				heavy := l.add(cube(size), start, dynamic(ratio))
				bounce, squeeze := l.land(heavy, rest.Y)
				aside := l.at(heavy).Flat().Distance(rest.Flat())
				if bounce > 0.01 || squeeze > 0.02 || aside > 0.03 {
					t.Errorf("seed %d: it bounced %v, sank %v and moved %v", seed, bounce, squeeze, aside)
				}
			}
		})
	}
}

func TestAHeavyBodyThatDrivesALightOneIntoAWallStopsDead(t *testing.T) {
	for _, ratio := range []float32{5, 100, 1000} {
		for _, speed := range []float32{2, 10, 40} {
			for name, form := range map[string]Geometry{"box": cube(0.8), "ball": Sphere(0.4)} {
				l := newLab(t)
				l.Gravity = geom.Vec3{}
				l.fix(Box(v(1, 9, 9)), v(1.5, 0, 0))
				l.drop(cube(0.8), v(0.6, 0, 0), 1)
				heavy := l.drop(form, v(-1, 0, 0), ratio)
				l.SetVelocity(heavy, v(speed, 0, 0))
				l.run(40)
				what := fmt.Sprintf("the velocity of a %s at %v:1 from %v m/s", name, ratio, speed)
				l.nearVec(what, l.Velocity(heavy), geom.Vec3{}, 0.1)
			}
		}
	}
}

func TestACharacterDoesNotBounceOffALightCrate(t *testing.T) {
	for _, mass := range []float32{0.1, 1, 20} {
		l := newLab(t)
		l.Sleep = true
		l.floor()
		l.drop(cube(0.8), geom.Up(0.4), mass)
		bounce, _ := l.land(l.character(v(0.1, 3, 0)), 1.7)
		l.under(fmt.Sprint("its bounce off ", mass, " kg"), bounce, 0.01)
	}
}

func TestABoxThatLandsNearlyFlatIsNotThrownAside(t *testing.T) {
	for seed := range geom.Random(30 * *soak) {
		r, l := seed, newLab(t)
		l.Sleep = true
		l.floor()
		start := geom.Pose{Position: geom.Up(r.Between(1, 10)), Orientation: geom.Euler(randomVec(&r, 0.03))}
		box := l.add(cube(0.8), start, dynamic(20))
		_, depth := l.land(box, 0.4)
		if aside := l.at(box).Flat().Length(); aside > 0.4 || depth > 0.01 {
			t.Errorf("seed %d: it sank %v and moved %v", seed, depth, aside)
		}
	}
}

func TestAHeavyBodyLandsOnALayerOfLightOnes(t *testing.T) {
	for _, c := range []struct {
		side          int
		ratio, bounce float32
	}{{6, 8, 0.01}, {10, 20, 0.01}, {10, 400, 0.01}, {22, 200, 0.2}} { // The last runs out of iterations.
		l := newLab(t)
		l.Sleep = true
		l.floor()
		for i := range c.side * c.side {
			l.drop(cube(0.8), v(float32(i%c.side-3), 0.5, float32(i/c.side-3)).Scale(0.8), 1)
		}
		bounce, _ := l.land(l.drop(cube(0.7), v(0.02, 2.15, 0.01), c.ratio), 1.15)
		l.under(fmt.Sprint("the bounce at ", c), bounce, c.bounce)
	}
}
