package physics

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// leaves visits every number and flag under a value, unexported ones too, with a path that leaves out indices.
// With grow set, it first gives each empty slice two items. It does not follow pointers.
func leaves(value reflect.Value, path string, grow bool, visit func(path string, leaf reflect.Value)) {
	value = reflect.NewAt(value.Type(), unsafe.Pointer(value.UnsafeAddr())).Elem()
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			leaves(value.Field(i), path+"."+value.Type().Field(i).Name, grow, visit)
		}
	case reflect.Slice, reflect.Array:
		if grow && value.Len() == 0 {
			value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		}
		for i := range value.Len() {
			leaves(value.Index(i), path, grow, visit)
		}
	default:
		visit(path, value)
	}
}

func (w *World) leaves(grow bool, visit func(path string, leaf reflect.Value)) {
	leaves(reflect.ValueOf(&w.state).Elem(), "", grow, visit)
}

// nudge changes a number or a flag, and reports whether it was one.
func nudge(leaf reflect.Value) bool {
	switch {
	case leaf.CanInt():
		leaf.SetInt(leaf.Int() ^ 1)
	case leaf.CanUint():
		leaf.SetUint(leaf.Uint() ^ 0xff)
	case leaf.Kind() == reflect.Float32:
		leaf.SetFloat(leaf.Float() + 1)
	case leaf.Kind() == reflect.Bool:
		leaf.SetBool(!leaf.Bool())
	default:
		return false
	}
	return true
}

func TestCopyFromCopiesEveryField(t *testing.T) {
	from, to := NewWorld(), NewWorld()
	from.leaves(true, func(path string, leaf reflect.Value) {
		if !nudge(leaf) && !strings.HasPrefix(path, ".specs.Items.form.") {
			t.Errorf("%s is a %v: only geometry may be shared between copies", path, leaf.Type())
		}
	})
	to.CopyFrom(from)
	if !reflect.DeepEqual(from.state, to.state) {
		t.Fatal("a field is not copied")
	}
	originals := map[uintptr]bool{}
	from.leaves(false, func(_ string, leaf reflect.Value) { originals[leaf.UnsafeAddr()] = true })
	to.leaves(false, func(path string, leaf reflect.Value) {
		if originals[leaf.UnsafeAddr()] {
			t.Errorf("%s is shared, not copied", path)
		}
	})
	if got, want := from.Size(), listBytes(reflect.ValueOf(from.state)); got != want {
		t.Errorf("Size is %d, want %d", got, want)
	}
}

func listBytes(value reflect.Value) (sum int) {
	switch value.Kind() {
	case reflect.Slice:
		return value.Len() * int(value.Type().Elem().Size())
	case reflect.Struct:
		for i := range value.NumField() {
			sum += listBytes(value.Field(i))
		}
	}
	return sum
}

// unwritten is what AppendState may leave out, or what cannot be changed alone without breaking the walk.
var unwritten = []string{
	// It follows from what is written.
	".bodies.Items.centre",
	".bodies.Items.axes", ".bodies.Items.mass", ".bodies.Items.inverseInertia", ".bodies.Items.reach",
	".shapes.Items.bounds", ".specs.Items.centroid", ".shapes.Items.inner",
	".shapes.Items.outer", ".shapes.Items.centred", ".shapes.Items.rollsOrConveys", ".fragile", ".welds",
	".shapes.Items.arm", ".shapes.Items.turnRadius", ".specs.Items.girths", ".specs.Items.turnRadii",
	".shapes.Items.kind", ".specs.Items.digest", ".contacts.Items.trigger",
	".awake", ".active", ".activating", ".jointGraph", ".contactGraph",
	// It is written as a hash.
	".specs.Items.form",
	// It says where things are stored.
	".steps", ".staticTree", ".movingTree", ".shapes.Items.leaf", ".contacts.Generations",
	".contacts.Free", ".manifolds.Generations", ".manifolds.Free", ".packedPoints", ".strayVisits",
	".specs.Generations", ".specs.Free", ".specs.Items.shapes",
	// It is only a note for the caller.
	".displaced",
	// It steers the walk.
	".contacts.Items.first", ".manifolds.Items.next",
}

// differs also holds if the walk has been led astray, as by a free slot that is past the end.
func differs(w *World, state []byte) (does bool) {
	defer func() { does = does || recover() != nil }()
	return !bytes.Equal(state, w.AppendState(nil))
}

func TestAppendStateSeesEveryField(t *testing.T) {
	seen := map[string]bool{}
	(&World{}).leaves(true, func(path string, _ reflect.Value) {
		seen[path] = slices.ContainsFunc(unwritten, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
	})
	m := newMonkey(t, 1, false)
	for range 120 { // Often, since an impact lasts for one step.
		for range 10 {
			m.act()
		}
		before := m.w.AppendState(nil)
		m.w.leaves(false, func(path string, leaf reflect.Value) {
			if !seen[path] {
				was := reflect.ValueOf(leaf.Interface())
				nudge(leaf)
				seen[path] = differs(m.w, before)
				leaf.Set(was)
			}
		})
	}
	for path, ok := range seen {
		if !ok {
			t.Errorf("AppendState does not see %s", path)
		}
	}
}

func TestDiffNamesTheOwnerAndField(t *testing.T) {
	l, _, lower, upper := sleepingStack(t)
	for _, c := range []struct {
		change func(w *World)
		owner  uint64
		field  string
	}{
		{func(*World) {}, 0, ""},
		{func(w *World) { w.bodies.At(3).velocity.Y = 1 }, 3, "body.velocity.y"},
		{func(w *World) { w.pointsOf(w.manifolds.At(1))[0].impulse++ }, 2, "contact.impulse"},
		{func(w *World) { w.shapes.At(2).spec = w.retainSpec(shapeSpec{form: cube(2).form}) }, 2, "shape.geometry"},
		{func(w *World) { w.AddBody(77, geom.Pose{}, BodyDef{}) }, 77, "body"},
		{func(w *World) { w.ignored = append(w.ignored, keyOf(int32(lower), int32(upper))) }, 2, "ignored"},
		{func(w *World) { w.settings.Gravity.Z = 1 }, 0, "settings.gravity.z"},
	} {
		other := NewWorld()
		other.CopyFrom(l.World)
		c.change(other)
		for _, pair := range [][2]*World{{l.World, other}, {other, l.World}} {
			if owner, field, differs := pair[0].Diff(pair[1]); owner != c.owner ||
				field != c.field || differs != (c.field != "") {
				t.Errorf("Diff gives %d %q %v, want %d %q", owner, field, differs, c.owner, c.field)
			}
		}
	}
}

func TestACopyBehavesAsItsOriginalAndLookingChangesNothing(t *testing.T) {
	dirty, slept := NewWorld(), 0
	for seed := range geom.Random(12) {
		m := newMonkey(t, seed, seed%3 == 2)
		for round := range 40 {
			twin := m
			twin.w = dirty
			twin.w.CopyFrom(m.w)
			for range 15 {
				m.act()
				twin.look()
				twin.act()
				audit(t, m.w)
			}
			if owner, field, differs := m.w.Diff(twin.w); differs {
				t.Fatalf("seed %d, round %d: %s of %d differs", seed, round, field, owner)
			}
			for range 5 {
				twin.act()
			}
			if slices.ContainsFunc(m.bodies[:], func(id BodyID) bool {
				return m.w.Asleep(id) && m.w.Motion(id) == Dynamic
			}) {
				slept++
			}
		}
	}
	if slept < 40 {
		t.Errorf("something slept in only %d rounds", slept)
	}
}

func TestNoStateEverBecomesNaN(t *testing.T) {
	for seed := geom.Random(540); seed < 580; seed++ { // Two of these overflow the solver, with levers of 1000 km.
		m := newMonkey(t, seed, true)
		for round := range 20 {
			for range 25 {
				m.act()
			}
			m.w.leaves(false, func(path string, leaf reflect.Value) {
				if leaf.Kind() == reflect.Float32 && !geom.Finite(float32(leaf.Float())) {
					t.Fatalf("seed %d, round %d: %s is %v", seed, round, path, leaf)
				}
			})
		}
	}
}

func TestAFarPileChangesNoBitOfAnother(t *testing.T) {
	build := func(l *lab, origin geom.Vec3, side int) []BodyID {
		l.origin = origin
		l.Sleep = true
		limbs := l.ragdoll(figure(), v(0, 6, 0), v(1, 0, 0))
		return append(l.heap(side, 4), limbs[:]...)
	}
	alone, crowded := newLab(t), newLab(t)
	first := build(crowded, v(50, 0, 0), 9) // It fills a group, and has its contacts defragmented.
	want, got := build(alone, geom.Vec3{}, 3), build(crowded, geom.Vec3{}, 3)
	alone.trigger(cube(3), v(0, 0, 0))
	crowded.trigger(cube(3), v(0, 0, 0))
	crowded.SetBody(build(crowded, v(0, 0, 50), 3)[20], dynamic(1e5)) // It needs other substeps.
	for tick := range 300 {
		if tick%20 == 0 {
			crowded.RemoveBody(first[tick/20])
		}
		alone.run(1)
		crowded.run(1)
		alone.want("the same visits", slices.EqualFunc(alone.Visits(), crowded.Visits(), func(a, b Visit) bool {
			return a.Entered == b.Entered && a.Left == b.Left
		}))
		for i := range want {
			a, _ := alone.find(want[i])
			b, _ := crowded.find(got[i])
			if x, y := fmt.Sprint(a.pose, a.velocity, a.spin, a.restTicks), fmt.Sprint(b.pose,
				b.velocity, b.spin, b.restTicks); x != y {
				t.Fatalf("tick %d, body %d: %s alone, and %s in company", tick, i, x, y)
			}
		}
	}
}

func TestRestoringDoesNotAllocate(t *testing.T) {
	l, saved := newLab(t), NewWorld()
	l.heap(3, 3)
	l.run(60)
	saved.CopyFrom(l.World)
	l.near("allocations", float32(testing.AllocsPerRun(5, func() {
		l.run(10)
		l.CopyFrom(saved)
	})), 0, 0)
}

func TestStaleIDsAreHarmless(t *testing.T) {
	l := newLab(t)
	gone := l.drop(cube(1), v(1, 2, 3), 1)
	shape, joint := l.AddShape(gone, 0, ShapeDef{Geometry: cube(1)}), l.socket(0, gone, v(0, 0, 0))
	l.RemoveBody(gone)
	heir := l.drop(cube(1), v(1, 2, 3), 1)
	l.socket(0, heir, v(0, 0, 0))
	before := l.AppendState(nil)
	for _, id := range []BodyID{0, gone, heir + 1, heir + 1<<32, 1<<64 - 1} {
		l.SetPose(id, geom.At(v(1, 1, 1)))
		l.SetVelocity(id, v(1, 1, 1))
		l.SetAngularVelocity(id, v(1, 1, 1))
		l.SetBody(id, dynamic(3))
		l.SetWeightless(id, true)
		l.SetEnabled(id, false)
		l.SetIgnored(id, heir, true)
		l.Wake(id)
		l.RemoveBody(id)
		l.want("no shape", l.AddShape(id, 0, ShapeDef{Geometry: cube(1)}) == 0)
		l.want("zero values", l.Pose(id) == geom.Pose{} && l.Center(id) == geom.Vec3{} &&
			l.Velocity(id) == geom.Vec3{} &&
			l.Mass(id) == 0 && l.Owner(id) == 0 && !l.Enabled(id) && !l.Asleep(id) &&
			!l.Weightless(id) && !l.Joined(id) && l.Touches(id, nil) == nil)
	}
	l.RemoveShape(shape)
	l.RemoveJoint(joint)
	l.want("nothing changed", l.JointGap(joint) == 0 && bytes.Equal(before, l.AppendState(nil)))
}

func TestSpeedsAreCapped(t *testing.T) {
	l := newLab(t)
	id := l.drop(cube(1), v(0, 0, 0), 1)
	l.SetVelocity(id, geom.Up(-3e38))
	l.SetAngularVelocity(id, v(1e4, 0, 0))
	l.SetVelocity(id, v(3e38, 0, 0).Scale(9)) // Infinite, and so ignored.
	l.run(60)
	l.nearVec("velocity", l.Velocity(id), geom.Up(-MaxSpeed), 1e-3)
	l.nearVec("spin", l.AngularVelocity(id), v(maxSpin, 0, 0), 1e-3)
	l.near("its fall", l.at(id).Y, -MaxSpeed, 0.01)
}

func TestShapesThatAreAlikeShareASpecUntilTheLastGoes(t *testing.T) {
	l := newLab(t)
	first, second := l.drop(cube(1), v(0, 0, 0), 1), l.drop(cube(1), v(5, 0, 0), 9)
	l.drop(cube(2), v(10, 0, 0), 1)
	l.want("two specs", store.Len(&l.specs) == 2)
	l.RemoveBody(first)
	l.want("still two", store.Len(&l.specs) == 2)
	l.RemoveBody(second)
	l.want("one left", store.Len(&l.specs) == 1)
}

func TestPointsThatNoManifoldHasDoNotPileUp(t *testing.T) {
	l := newLab(t)
	l.heap(4, 4)
	l.run(200)
	used := 0
	for _, m := range store.All(&l.manifolds) {
		used += int(m.count)
	}
	l.under("the points", float32(len(l.points)), float32(used)*1.5+64)
}
