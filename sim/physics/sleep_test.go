package physics

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// sleepingStack returns a static shelf, and two boxes asleep on it, one on the other.
func sleepingStack(t *testing.T) (l *lab, shelf, lower, upper BodyID) {
	t.Helper()
	l = newLab(t)
	l.Sleep = true
	shelf = l.fix(Box(v(4, 1, 4)), v(0, -0.5, 0))
	lower, upper = l.drop(cube(1), v(0, 0.5, 0), 10), l.drop(cube(1), v(0, 1.5, 0), 10)
	l.near("the seconds to sleep", float32(l.ticksToSleep(120))*Dt, 0.55, 0.07)
	return l, shelf, lower, upper
}

func TestASleeperFallsWhenItsSupportGoes(t *testing.T) {
	for name, remove := range map[string]func(l *lab, shelf, lower BodyID){
		"shelf removed":       func(l *lab, shelf, _ BodyID) { l.RemoveBody(shelf) },
		"box removed":         func(l *lab, _, lower BodyID) { l.RemoveBody(lower) },
		"shelf's shape taken": func(l *lab, _, _ BodyID) { l.RemoveShape(ShapeID(store.ID(&l.shapes, 1))) },
		"shelf moved":         func(l *lab, shelf, _ BodyID) { l.SetPose(shelf, geom.At(v(20, 0, 0))) },
		"box moved":           func(l *lab, _, lower BodyID) { l.SetPose(lower, geom.At(v(20, 0, 0))) },
		"shelf disabled":      func(l *lab, shelf, _ BodyID) { l.SetEnabled(shelf, false) },
		"box disabled":        func(l *lab, _, lower BodyID) { l.SetEnabled(lower, false) },
		"shelf ignored":       func(l *lab, shelf, lower BodyID) { l.SetIgnored(lower, shelf, true) },
		"shelf made dynamic":  func(l *lab, shelf, _ BodyID) { l.SetBody(shelf, dynamic(5)) },
		"shelf lowered": func(l *lab, shelf, _ BodyID) {
			l.SetBody(shelf, BodyDef{Motion: Kinematic})
			l.run(90)
			l.SetVelocity(shelf, geom.Up(-100))
		},
	} {
		t.Run(name, func(t *testing.T) {
			l, shelf, lower, upper := sleepingStack(t)
			remove(l, shelf, lower)
			l.run(20)
			l.near("the upper box's speed", l.Velocity(upper).Y, -g*20*Dt, 0.25)
		})
	}
}

func TestAnIslandWakesWhole(t *testing.T) {
	for name, disturb := range map[string]func(l *lab, lower BodyID){
		"Wake":         func(l *lab, lower BodyID) { l.Wake(lower) },
		"velocity":     func(l *lab, lower BodyID) { l.SetVelocity(lower, v(0.01, 0, 0)) },
		"gravity":      func(l *lab, _ BodyID) { l.Gravity = geom.Up(-5) },
		"sleep off":    func(l *lab, _ BodyID) { l.Sleep = false },
		"a new wall":   func(l *lab, _ BodyID) { l.fix(cube(0.5), v(0.7, 0.3, 0)) },
		"a new joint":  func(l *lab, lower BodyID) { l.socket(0, lower, v(0, 0, 0)) },
		"a new shape":  func(l *lab, lower BodyID) { l.AddShape(lower, 0, ShapeDef{Geometry: Sphere(0.1)}) },
		"a ball's hit": func(l *lab, _ BodyID) { l.SetVelocity(l.drop(Sphere(0.1), v(-0.9, 0.5, 0), 1), v(30, 0, 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			l, _, lower, upper := sleepingStack(t)
			disturb(l, lower)
			l.run(1)
			l.want("both awake", !l.Asleep(lower) && !l.Asleep(upper) && slices.Contains(l.Awake(nil), upper))
		})
	}
}

func TestASleeperStaysPutAndWakesWithoutAJump(t *testing.T) {
	l, _, lower, upper := sleepingStack(t)
	pose := l.Pose(upper)
	l.SetVelocity(lower, geom.Vec3{})
	l.SetWeightless(lower, false)
	l.add(cube(3), geom.At(v(0, 0, 3)), BodyDef{Motion: Kinematic})
	l.run(100)
	l.want("it untouched", l.Asleep(upper) && l.Pose(upper) == pose && len(l.Awake(nil)) == 0)
	l.near("the load that it still reports", l.Touches(upper, nil)[0].Impulse, 10*g*Dt, 0.01)
	l.Wake(upper)
	l.under("its speed on waking", l.greatest(10, l.fastest), 0.001)
}

func TestABodyThatIsWokenEveryTickNeverSleeps(t *testing.T) {
	l, _, lower, _ := sleepingStack(t)
	for range 100 {
		l.Wake(lower)
		l.run(1)
		l.want("it awake", !l.Asleep(lower))
	}
}

func TestAWalkerLeavesWhatItTouchedToSleep(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.floor()
	walker := l.character(v(-2, 0, 0))
	var crates []BodyID
	for i := range 3 {
		crates = append(crates, l.drop(cube(0.8), v(2*float32(i), 0.4, 0.75), 20))
	}
	l.run(60)
	for range 300 {
		l.walk(walker, v(3, 0, 0.3))
		l.run(1)
	}
	l.want("the first crate shoved", l.at(crates[0]).Distance(v(0, 0.4, 0.75)) > 0.01)
	l.want("the walker alone awake", slices.Equal(l.Awake(nil), []BodyID{walker}))
}

func TestAHangingSleeperFollowsItsMount(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	mount := l.add(cube(0.1), geom.Pose{}, BodyDef{Motion: Kinematic})
	lamp := l.drop(Sphere(0.2), v(0, -1, 0), 2)
	l.socket(mount, lamp, v(0, 0, 0))
	l.run(60)
	l.want("it asleep", l.Asleep(lamp))
	l.SetVelocity(mount, geom.Up(0.01))
	l.run(600)
	l.near("its height", l.at(lamp).Y, -0.9, 0.001)
	l.SetVelocity(mount, geom.Vec3{})
	l.run(60)
	l.RemoveBody(mount)
	l.run(30)
	l.near("its speed once the mount is gone", l.Velocity(lamp).Y, -g/2, 0.01)
}

func TestABodyThatIsMovedIsAwakeOrDisplaced(t *testing.T) {
	l, floor, lower, _ := sleepingStack(t)
	out, gone := l.drop(cube(1), v(5, 1, 0), 1), l.fix(cube(1), v(9, 1, 0))
	l.SetEnabled(out, false)
	for _, id := range []BodyID{out, lower, floor, gone, floor} {
		l.SetPose(id, geom.At(l.at(id).Add(v(0.1, 0, 0))))
	}
	l.RemoveBody(gone)
	state := l.AppendState(nil)
	l.want("the sleeper awake", slices.Contains(l.Awake(nil), lower))
	l.want("the others displaced, once each", slices.Equal(l.TakeDisplaced(nil), []BodyID{floor, out}))
	l.want("none left", l.TakeDisplaced(nil) == nil)
	l.want("the same state", slices.Equal(state, l.AppendState(nil)))
}
