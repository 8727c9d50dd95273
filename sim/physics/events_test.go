package physics

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
)

func TestALandingIsOneImpact(t *testing.T) {
	for height := float32(2); height < 2.12; height += 0.01 {
		l := newLab(t)
		l.Sleep = true
		floor := l.floor()
		crate := l.drop(cube(0.8), v(3, height+0.4, 0), 20)
		l.drop(cube(0.8), v(0, 0.43, 0), 20) // This one lands too softly.
		var impacts []Impact
		for range 120 {
			l.run(1)
			impacts = append(impacts, l.Impacts()...)
		}
		if len(impacts) != 1 || impacts[0].A != floor || impacts[0].B != crate {
			t.Fatalf("from %v the impacts are %+v", height, impacts)
		}
		impact := impacts[0]
		l.near("speed", impact.Speed, geom.Sqrt(2*g*height), 0.25)
		l.nearVec("the velocity before", impact.VelocityB, geom.Up(-impact.Speed), 1e-5)
		l.nearVec("normal", impact.Normal, geom.Up(1), 1e-5)
		l.nearVec("position", impact.Position, v(3, 0, 0), 0.05)
	}
}

func TestABouncingBallReportsItsHitOnASleeper(t *testing.T) {
	l, _, lower, _ := sleepingStack(t)
	l.material.Restitution = 1
	ball := l.drop(Sphere(0.1), v(-0.9, 0.5, 0), 1)
	l.SetVelocity(ball, v(30, 0, 0))
	l.run(1)
	l.want("an impact", slices.ContainsFunc(l.Impacts(), func(i Impact) bool { return i.A == lower && i.B == ball }))
	l.want("a bounce", l.Velocity(ball).X < -20)
}

func TestTouchesPointTowardTheBodyThatAsks(t *testing.T) {
	l, shelf, lower, upper := sleepingStack(t)
	touches := l.Touches(lower, nil)
	if len(touches) != 2 || touches[0].Other != shelf || touches[1].Other != upper {
		t.Fatalf("the touches are %+v", touches)
	}
	l.nearVec("the shelf's normal", touches[0].Normal, geom.Up(1), 1e-3)
	l.nearVec("the upper box's", touches[1].Normal, geom.Up(-1), 1e-3)
	l.nearVec("its place", touches[1].Position, geom.Up(1), 0.002)
	l.near("the shelf's impulse", touches[0].Impulse, 20*g*Dt, 0.01)
	l.nearVec("the normal as the shelf sees it", l.Touches(shelf, nil)[0].Normal, geom.Up(-1), 1e-3)
}

func (l *lab) trigger(form Geometry, at geom.Vec3) BodyID {
	l.material.Trigger = true
	defer func() { l.material.Trigger = false }()
	return l.fix(form, at)
}

func (l *lab) wantVisits(want ...Visit) {
	l.tb.Helper()
	l.run(1)
	if !slices.Equal(l.Visits(), want) {
		l.tb.Errorf("the visits are %+v, want %+v", l.Visits(), want)
	}
}

func TestAVisitBeginsLastsAndEnds(t *testing.T) {
	for name, end := range map[string]func(l *lab, zone, visitor BodyID){
		"moved away":      func(l *lab, _, visitor BodyID) { l.SetPose(visitor, geom.At(v(1.45, 0.4, 0))) },
		"removed":         func(l *lab, _, visitor BodyID) { l.RemoveBody(visitor) },
		"disabled":        func(l *lab, _, visitor BodyID) { l.SetEnabled(visitor, false) },
		"trigger moved":   func(l *lab, zone, _ BodyID) { l.SetPose(zone, geom.At(v(1.45, 0, 0))) },
		"trigger removed": func(l *lab, zone, _ BodyID) { l.RemoveBody(zone) },
	} {
		for _, motion := range []Motion{Kinematic, Dynamic} {
			t.Run(name, func(t *testing.T) {
				l := newLab(t)
				l.Sleep = true
				l.floor()
				visitor := l.add(cube(0.8), geom.At(v(0, 0.4, 0)), BodyDef{Motion: motion, GravityScale: 1})
				l.run(60)
				zone := l.trigger(cube(2), v(0, 0, 0))
				l.trigger(cube(1), v(0, -0.6, 0)) // Triggers do not visit each other.
				l.wantVisits(Visit{Trigger: 3, Visitor: 2, Body: visitor, Entered: true})
				l.run(10)
				l.wantVisits(Visit{Trigger: 3, Visitor: 2, Body: visitor})
				l.want("it left asleep", l.Asleep(visitor))
				end(l, zone, visitor)
				l.wantVisits(Visit{Trigger: 3, Visitor: 2, Body: visitor, Left: true})
				l.wantVisits()
			})
		}
	}
}

// countVisits runs for some ticks, and counts the visits that begin and end.
func (l *lab) countVisits(ticks int) (entered, left int) {
	for range ticks {
		l.run(1)
		for _, visit := range l.Visits() {
			if visit.Entered {
				entered++
			}
			if visit.Left {
				left++
			}
		}
	}
	return entered, left
}

func TestAThinTriggerIsVisitedOnceAtAnySpeed(t *testing.T) {
	sheet, err := NewMesh([]geom.Vec3{v(-9, 0, -9), v(9, 0, -9), v(0, 0, 9)}, []uint32{0, 1, 2})
	if err != nil {
		t.Fatal(err)
	}
	r := geom.Random(1)
	for _, pad := range []Geometry{Box(v(8, 0.02, 8)), sheet.Geometry()} {
		for _, form := range []Geometry{Sphere(0.01), cube(0.2), Capsule(0.3, 1.8)} {
			for try := range 90 {
				l := newLab(t)
				l.Gravity = geom.Vec3{}
				velocity := v(r.Between(-0.5, 0.5), -1, r.Between(-0.5, 0.5)).Unit().Scale(r.Between(10, MaxSpeed))
				start := geom.Pose{
					Position: geom.Up(r.Between(1, 3)), Orientation: geom.AxisAngle(v(1, 0, 0), r.Between(0, 3)),
				}
				visitor := l.add(form, start, BodyDef{Motion: []Motion{Dynamic, Kinematic}[try%2]})
				zone := l.trigger(pad, v(0, 0, 0))
				if try%3 == 0 { // The trigger does the moving.
					l.SetBody(zone, BodyDef{Motion: Kinematic})
					l.SetVelocity(zone, velocity.Neg())
				} else {
					l.SetVelocity(visitor, velocity)
				}
				if entered, left := l.countVisits(40); entered != 1 || left != 1 {
					t.Fatalf("try %d, from %v at %v: it entered %d times and left %d",
						try, start, velocity, entered, left)
				}
			}
		}
	}
}

func TestAFastBodyVisitsOnlyWhatItWentThrough(t *testing.T) {
	for name, prepare := range map[string]func(l *lab, ball BodyID){
		"stopped by a wall": func(l *lab, _ BodyID) { l.fix(Box(v(4, 0.1, 4)), v(0, 0.07, 0)) },
		"passing by 3 mm":   func(l *lab, ball BodyID) { l.SetPose(ball, geom.At(v(1.103, 2, 0))) },
		"put beyond it":     func(l *lab, ball BodyID) { l.SetPose(ball, geom.At(v(0, -0.2, 0))) },
	} {
		l := newLab(t)
		l.trigger(Box(v(2, 0.02, 2)), v(0, 0, 0))
		ball := l.drop(Sphere(0.1), v(0, 2, 0), 1)
		l.run(1)
		l.SetVelocity(ball, geom.Up(-200))
		prepare(l, ball)
		if entered, _ := l.countVisits(10); entered != 0 {
			t.Errorf("a ball %s visits the trigger", name)
		}
	}
}

func TestAVisitorIsNotMistakenForTheOneWhoseSlotItTook(t *testing.T) {
	l := newLab(t)
	l.trigger(cube(5), v(0, 0, 0))
	first := l.drop(cube(1), v(0, 0, 0), 1)
	l.run(1)
	l.RemoveBody(first)
	second := l.drop(cube(1), v(0, 0, 0), 1)
	l.wantVisits(Visit{Trigger: 1, Visitor: 2, Body: first, Left: true}, Visit{
		Trigger: 1, Visitor: 3, Body: second, Entered: true,
	})
	l.near("its speed through the trigger", l.Velocity(second).Y, -g*Dt, 1e-6)
}

func TestFiltersLetBodiesThrough(t *testing.T) {
	l := newLab(t)
	l.material.Layers = 0b01
	floor := l.floor()
	l.material = ShapeDef{IgnoredLayers: 0b10}
	solid, ignored := l.drop(cube(1), v(0, 0.5, 0), 1), l.drop(cube(1), v(2, 0.5, 0), 1)
	l.material.IgnoredLayers = 0b11
	layered := l.drop(cube(1), v(4, 0.5, 0), 1)
	l.run(1)
	l.SetIgnored(floor, ignored, true)
	l.SetIgnored(ignored, floor, true)
	l.want("one pair ignored", l.Ignored(ignored, floor) && !l.Ignored(solid, floor) && l.Counts().IgnoredPairs == 1)
	l.run(12)
	l.want("two of them sinking", l.at(solid).Y > 0.49 && l.at(ignored).Y < 0.35 && l.at(layered).Y < 0.35)
	l.want("the overlap seen all the same", l.BodiesOverlap(floor, ignored) && !l.BodiesOverlap(solid, ignored))
	l.SetIgnored(floor, ignored, false)
	l.run(60)
	l.near("its height once it collides again", l.at(ignored).Y, 0.5, 0.002)
	l.SetIgnored(floor, solid, true)
	l.RemoveBody(solid)
	l.want("the pair forgotten", l.Counts().IgnoredPairs == 0)
}
