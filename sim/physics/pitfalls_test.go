package physics

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
)

func TestNothingCatchesOnTheSeamsOfAFloor(t *testing.T) {
	tiles := func(tile Geometry, height float32) func(*lab) {
		return func(l *lab) {
			for i := range 24 * 24 {
				l.fix(tile, v(float32(i%24)-11.5, height, float32(i/24)-11.5))
			}
		}
	}
	floors := map[string]func(*lab){
		"one mesh":   func(l *lab) { l.fix(grid(t, 48, 0.5), v(0, 0, 0)) },
		"box tiles":  tiles(cube(1), -0.5),
		"mesh tiles": tiles(grid(t, 1, 1), 0),
	}
	forms := map[string]Geometry{"box": cube(0.8), "ball": Sphere(0.4), "capsule": Capsule(0.4, 1.8)}
	for floor, lay := range floors {
		for name, form := range forms {
			t.Run(name+" on "+floor, func(t *testing.T) {
				var worst float32
				for _, velocity := range []geom.Vec3{v(1, 0, 0), v(3, 0, 1), v(6, 0, 0), v(-5, 0, 7), v(0, 0, 15)} {
					l := newLab(t)
					l.material.Friction = 0
					lay(l)
					def := dynamic(20)
					def.Upright = name == "capsule"
					id := l.add(form, geom.At(v(0.13, form.Bounds(geom.At(geom.Vec3{})).Max.Y, 0.27)), def)
					l.run(20)
					l.SetVelocity(id, velocity)
					worst = max(worst, l.greatest(min(int(600/velocity.Length()), 200), func() float32 {
						return l.Velocity(id).Distance(velocity)
					}))
				}
				newLab(t).under("the greatest change of velocity", worst, 0.1)
			})
		}
	}
}

func TestABodyIsNotStoppedByWhatItOnlyPasses(t *testing.T) {
	for name, form := range map[string]Geometry{"box": cube(0.5), "ball": Sphere(0.25)} {
		for start := float32(-5); start < -4.5; start += 0.037 {
			l := newLab(t)
			l.Gravity = geom.Vec3{}
			l.fix(cube(1), v(0, -0.5, 0))
			id := l.drop(form, v(start, 0.253, 0), 1)
			l.SetVelocity(id, v(30, 0, 0))
			l.run(20)
			l.nearVec(fmt.Sprintf("the velocity of a %s from %v", name, start), l.Velocity(id), v(30, 0, 0), 0.01)
		}
	}
}

func TestNothingTunnels(t *testing.T) {
	slab := Box(v(40, 0.02, 40))
	walls := map[string]func(*lab) BodyID{
		"thin box":  func(l *lab) BodyID { return l.fix(slab, v(0, 0, 0)) },
		"mesh":      func(l *lab) BodyID { return l.fix(grid(t, 8, 5), v(0, 0, 0)) },
		"kinematic": func(l *lab) BodyID { return l.add(slab, geom.Pose{}, BodyDef{Motion: Kinematic}) },
		"dynamic":   func(l *lab) BodyID { return l.drop(slab, v(0, 0, 0), 20) },
	}
	for name, build := range walls {
		t.Run(name, func(t *testing.T) {
			for seed := range geom.Random(300) {
				r, l := seed, newLab(t)
				l.Gravity = geom.Vec3{}
				l.material.Restitution = float32(seed%2) / 2
				wall := build(l)
				size := []float32{0.01, 0.05, 0.3}[r.Below(3)]
				form := []Geometry{Sphere(size / 2), cube(size), Capsule(size/2, 4*size), rock(t, &r, size)}[r.Below(4)]
				id := l.add(form, geom.Pose{Position: geom.Up(r.Between(2, 9)), Orientation: randomTurn(&r)},
					dynamic(0.1))
				l.SetVelocity(id, geom.Up(-1).Add(randomVec(&r, 0.5).Flat()).Unit().Scale(r.Between(20, MaxSpeed)))
				l.SetAngularVelocity(id, randomVec(&r, 20))
				for range 40 {
					l.run(1)
					if p := l.Pose(wall).Unapply(l.Center(id)); p.Y < 0 && p.Flat().Length() < 19 {
						t.Fatalf("seed %d: it is at %v", seed, p)
					}
				}
			}
		})
	}
}

func TestARicochetStaysInItsRoom(t *testing.T) {
	for seed := range geom.Random(40) {
		r, l := seed, newLab(t)
		l.material = ShapeDef{Restitution: 0.95}
		for _, side := range []geom.Vec3{v(1, 0, 0), v(-1, 0, 0), v(0, 1, 0), v(0, -1, 0), v(0, 0, 1), v(0, 0, -1)} {
			wall := []Geometry{Box(v(4.1, 0.01, 4.1)), grid(t, 2, 2.05)}[seed%2]
			l.add(wall, geom.Pose{Position: side.Scale(2), Orientation: xTo(side).Mul(aboutZ(geom.Pi / 2))}, BodyDef{})
		}
		id := l.drop([]Geometry{Sphere(0.05), cube(0.1)}[seed/2%2], v(0, 0, 0), 1)
		l.SetVelocity(id, randomVec(&r, 200))
		if out := l.greatest(200, func() float32 { p := l.at(id).Abs(); return max(p.X, p.Y, p.Z) }); out > 2 {
			t.Errorf("seed %d: it got %v m out", seed, out)
		}
	}
}

func TestALandingBodyStopsAtTheSurface(t *testing.T) {
	l := newLab(t)
	l.floor()
	crate := l.drop(cube(0.8), v(0, 20, 0), 20)
	l.under("its depth in the floor", l.greatest(180, func() float32 { return 0.4 - l.at(crate).Y }), 0.01)
	l.nearVec("where it ends", l.at(crate), v(0, 0.4, 0), 0.03)
}

func TestAHeavyBodyDoesNotCrushALightOne(t *testing.T) {
	for _, c := range []struct{ ratio, fall, squeeze float32 }{
		{20, 0, 0.01}, {100, 0, 0.01}, {100, 1, 0.04}, {1000, 0, 0.02},
	} {
		l := newLab(t)
		l.Sleep = true
		l.floor()
		light := l.drop(cube(0.5), v(0, 0.25, 0), 1)
		heavy := l.drop(cube(1), v(0.05, 1+c.fall, 0), c.ratio)
		l.under(fmt.Sprint("the squeeze at ", c),
			l.greatest(300, func() float32 { return 1 - l.at(heavy).Y }), c.squeeze)
		l.nearVec("the light one", l.at(light), v(0, 0.25, 0), 0.03)
		l.near("the heavy one's height", l.at(heavy).Y, 1, c.squeeze)
		l.want("them asleep", l.Asleep(heavy))
	}
}

func TestAHeavyBallDoesNotTearALightChain(t *testing.T) {
	for _, c := range []struct{ ratio, gap float32 }{{10, 0.03}, {20, 0.03}, {50, 0.02}, {100, 0.02}, {500, 0.03}} {
		l := newLab(t)
		var last BodyID
		for i := range 10 {
			link := l.add(Capsule(0.05, 0.35),
				geom.Pose{Position: v(0.35*float32(i)+0.175, 0, 0), Orientation: aboutZ(geom.Pi / 2)}, dynamic(2))
			l.socket(last, link, v(0.35*float32(i), 0, 0))
			last = link
		}
		ball := l.drop(Sphere(0.5), v(4, 0, 0), 2*c.ratio)
		l.socket(last, ball, v(3.5, 0, 0))
		l.under(fmt.Sprint("the worst gap at ", c.ratio, ":1"), l.greatest(600, l.worstGap), c.gap)
		height := l.greatest(300, func() float32 { return l.at(ball).Y })
		l.want(fmt.Sprint("it still swinging, no higher than it began, not to ", height), height > -3 && height < 0)
	}
}

func TestBodiesThatStartOverlappingPartGently(t *testing.T) {
	r, l := geom.Random(3), newLab(t)
	l.Gravity = geom.Vec3{}
	var ids []BodyID
	for i := range 9 {
		form := []Geometry{cube(1), Sphere(0.5), Capsule(0.3, 1.5)}[i%3]
		ids = append(ids, l.drop(form, randomVec(&r, 0.2).Scale(float32(i/6)), 0)) // Six are exactly concentric.
	}
	l.under("the greatest speed", l.greatest(240, l.fastest), 4)
	for _, id := range ids {
		for _, touch := range l.Touches(id, nil) {
			l.want("them apart", touch.Separation > -0.005)
		}
	}

	l = newLab(t)
	l.floor()
	sunk := l.drop(cube(1), v(0, -0.2, 0), 0)
	l.under("the height that a sunken box reaches", l.greatest(120, func() float32 { return l.at(sunk).Y }), 0.51)
	l.near("where it ends", l.at(sunk).Y, 0.5, 0.002)
}

func TestALongThinBodyGainsNoEnergy(t *testing.T) {
	for seed := range geom.Random(30) {
		r, l := seed, newLab(t)
		if seed%3 == 0 {
			l.Gravity = geom.Vec3{}
		} else {
			l.floor()
		}
		form := []Geometry{Box(v(0.02, 3, 0.04)), Capsule(0.02, 3)}[seed%2]
		rod := l.add(form, geom.Pose{Position: v(0, 2, 0), Orientation: randomTurn(&r)}, dynamic(1))
		l.SetAngularVelocity(rod, randomVec(&r, 15))
		energy := func() float32 {
			_, _, kinetic := l.momenta()
			return kinetic - l.Gravity.Y*l.at(rod).Y
		}
		if start, most := energy(), l.greatest(600, energy); most > start*1.01 {
			t.Errorf("seed %d: its energy rose from %v to %v", seed, start, most)
		}
		l.want(fmt.Sprint("it above ground, seed ", seed), l.at(rod).Y > 0)
	}
}

func TestAStackOfTenCratesStandsForAMinuteAnywhere(t *testing.T) {
	for _, origin := range []geom.Vec3{{}, v(9000, 3000, -9000)} {
		r, l := geom.Random(5), newLab(t)
		l.origin = origin
		l.floor()
		var top BodyID
		for i := range 10 {
			at := randomVec(&r, 0.02).Flat().Add(geom.Up(0.4 + 0.8*float32(i)))
			top = l.add(cube(0.8), geom.Pose{Position: at, Orientation: geom.Euler(geom.Up(r.Between(-0.1, 0.1)))},
				dynamic(20))
		}
		start := l.at(top)
		l.run(600)
		l.under("the greatest speed once settled", l.greatest(3000, l.fastest), 0.005)
		l.under("the top crate's drift", l.at(top).Distance(start), 0.04)
	}
}

func TestASlowBodyFarFromTheOriginStillMoves(t *testing.T) {
	l := newLab(t)
	l.Gravity = geom.Vec3{}
	l.origin = v(9999, 0, 0)
	id := l.drop(Sphere(1), v(0, 0, 0), 1)
	l.SetVelocity(id, v(0.01, 0, 0))
	l.run(600)
	l.near("its travel", l.at(id).X, 0.1, 0.001)
}

func TestBodiesOfAnySizeAndMassComeToRest(t *testing.T) {
	for _, size := range []float32{0.01, 0.1, 10, 1000} {
		for _, mass := range []float32{0.001, 1e6} {
			l := newLab(t)
			l.Sleep = true
			l.fix(Box(v(5000, 10, 5000)), v(0, -5, 0))
			box := l.add(cube(size),
				geom.Pose{Position: v(0, size/2+min(size, 0.5), 0), Orientation: aboutZ(min(0.3, 0.3/size))},
				dynamic(mass))
			l.run(400)
			l.near(fmt.Sprintf("the height of a box of %v m and %v kg", size, mass), l.at(box).Y, size/2, 0.001)
			l.want(fmt.Sprintf("a box of %v m and %v kg asleep", size, mass), l.Asleep(box))
		}
	}
}

func TestABodyWithMoreContactsThanColoursRests(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.floor()
	tray := l.drop(Box(v(9, 0.2, 9)), v(0, 0.1, 0), 200)
	var last BodyID
	for i := range 64 {
		last = l.drop(cube(0.5), v(float32(i%8)-3.5, 0.5, float32(i/8)-3.5), 10)
	}
	l.run(120)
	l.nearVec("the last box", l.at(last), v(3.5, 0.45, 3.5), 0.01)
	l.want("them asleep", l.Asleep(tray))
}

func TestAPressDoesNotPushABodyThroughAThinFloor(t *testing.T) {
	for name, floor := range map[string]Geometry{"box": Box(v(10, 0.02, 10)), "mesh": grid(t, 10, 1)} {
		for _, form := range []Geometry{cube(0.4), Sphere(0.2)} {
			l := newLab(t)
			l.fix(floor, v(0, 0, 0))
			id := l.drop(form, v(0.3, 0.25, 0.2), 5)
			press := l.add(Box(v(8, 3, 8)), geom.At(v(0, 2.5, 0)), BodyDef{Motion: Kinematic})
			for _, speed := range []float32{-1, 1} {
				l.SetVelocity(press, geom.Up(speed))
				l.run(90)
			}
			l.run(60)
			l.near("its height over a "+name, l.at(id).Y, 0.2, 0.015)
		}
	}
}

func TestABallThatSpinsOnTheSpotComesToRest(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.floor()
	l.SetAngularVelocity(l.drop(Sphere(0.3), v(0, 0.3, 0), 5), geom.Up(5))
	l.under("the seconds to sleep", float32(l.ticksToSleep(900))*Dt, 10)
}

func TestAHeapOfCompoundsAndRocksSettlesOnUnevenGround(t *testing.T) {
	r, l := geom.Random(4), newLab(t)
	l.Sleep = true
	bowl := func(x, z float32) float32 { return (x*x + z*z) / 20 }
	l.fix(terrain(t, 24, 0.8, bowl), v(0, 0, 0))
	var ids []BodyID
	for i := range 60 {
		at := v(float32(i%4)*1.5-2, 2+float32(i/16)*1.5, float32(i/4%4)*1.5-2)
		id := l.add(rock(t, &r, 0.5), geom.Pose{Position: at, Orientation: randomTurn(&r)}, dynamic(0))
		if i%2 == 0 {
			l.AddShape(id, 0, ShapeDef{Geometry: Box(v(0.2, 0.2, 1.2)), Pose: geom.At(v(0.2, 0, 0)), Friction: 0.6})
		}
		ids = append(ids, id)
	}
	l.under("the seconds to sleep", float32(l.ticksToSleep(1200))*Dt, 10)
	for _, id := range ids {
		p := l.Center(id)
		l.want("it above ground", p.Y > bowl(p.X, p.Z))
		for _, touch := range l.Touches(id, nil) {
			l.want("no deep overlap", touch.Separation > -0.01)
		}
	}
}
