package physics

import (
	"math"
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

// monkey makes random calls. A copy of it, on a copy of its world, makes the same ones.
type monkey struct {
	w        *World
	r        geom.Random
	wild     bool // whether it passes absurd numbers
	forms    []Geometry
	settings Settings
	bodies   [24]BodyID // some are stale
	shapes   [16]ShapeID
	joints   [16]JointID
}

func newMonkey(t *testing.T, seed geom.Random, wild bool) monkey {
	t.Helper()
	m := monkey{w: NewWorld(), r: seed, wild: wild, settings: Settings{geom.Up(-g), true}}
	m.forms = []Geometry{rock(t, &m.r, 0.7), grid(t, 4, 2), {}}
	m.w.AddShape(m.w.AddBody(1, geom.At(geom.Up(-3)), BodyDef{}), 1, ShapeDef{Geometry: Box(v(50, 2, 50)), Friction: 1})
	return m
}

func (m *monkey) number(low, high float32) float32 {
	if m.wild && m.r.Below(12) == 0 {
		nan, inf := float32(math.NaN()), float32(math.Inf(1))
		absurd := []float32{nan, inf, -inf, 0, -1, 1e-40, 1e-3, 1e-2, 1e3, 1e4, 1e6, -1e19, 3e38}
		return absurd[m.r.Below(len(absurd))]
	}
	return m.r.Between(low, high)
}

func (m *monkey) vec(low, high float32) geom.Vec3 {
	return v(m.number(low, high), m.number(low, high), m.number(low, high))
}

func (m *monkey) pose(reach float32) geom.Pose {
	pose := geom.Pose{Position: m.vec(-reach, reach), Orientation: randomTurn(&m.r)}
	if m.oneIn(4) {
		pose.Orientation = geom.Quat{W: m.number(1, 1)}
	}
	return pose
}

func (m *monkey) oneIn(n int) bool { return m.r.Below(n) == 0 }

func (m *monkey) body() BodyID { return m.bodies[m.r.Below(len(m.bodies))] }

func (m *monkey) form() Geometry {
	forms := [...]Geometry{
		Sphere(m.number(0.1, 1)), Capsule(m.number(0.1, 0.5), m.number(0.5, 2)), Box(m.vec(0.1, 2)), Box(m.vec(0.1, 2)),
		m.forms[0], m.forms[m.r.Below(len(m.forms))],
	}
	return forms[m.r.Below(len(forms))]
}

func (m *monkey) bodyDef() BodyDef {
	def := BodyDef{
		Motion: Motion(min(m.r.Below(8), 2)), Mass: m.number(1, 30), GravityScale: m.number(0.5, 1),
		LinearDrag: m.number(0, 1), AngularDrag: m.number(0, 3), Upright: m.oneIn(8),
	}
	if m.oneIn(4) {
		def.Mass = 0
		def.InertiaBox = m.vec(0.2, 2)
	}
	return def
}

func (m *monkey) addShape(body BodyID) {
	m.shapes[m.r.Below(len(m.shapes))] = m.w.AddShape(body, m.r.Uint64(), ShapeDef{
		Geometry: m.form(), Pose: m.pose(0.3), Friction: m.number(0, 1),
		Restitution: m.number(-1, 0.6), Trigger: m.oneIn(6),
		RollingResistance: m.number(-1, 0.3), SurfaceVelocity: m.vec(-2, 2).Scale(float32(m.r.Below(4) / 3)),
		Layers: uint32(m.r.Below(2)), IgnoredLayers: uint32(m.r.Below(8) / 7),
	})
}

func (m *monkey) replaceBody() {
	id := &m.bodies[m.r.Below(len(m.bodies))]
	m.w.RemoveBody(*id)
	if !m.oneIn(6) {
		*id = m.w.AddBody(m.r.Uint64()|1, m.pose(3), m.bodyDef())
		m.addShape(*id)
	}
}

func (m *monkey) jointKind() JointKind {
	kinds := 0
	for JointKind(kinds).Valid() {
		kinds++
	}
	return JointKind(m.r.Below(kinds))
}

func (m *monkey) replaceJoint() {
	id := &m.joints[m.r.Below(len(m.joints))]
	m.w.RemoveJoint(*id)
	if m.oneIn(2) {
		*id = m.w.AddJoint(JointDef{
			Kind: m.jointKind(), A: m.body(), B: m.body(), FrameA: m.pose(1), FrameB: m.pose(1),
			Limited: m.oneIn(2), Min: m.number(-2, 1), Max: m.number(0, 3),
			Swing: m.number(-1, 4), Friction: m.number(-5, 5),
			Length: m.number(0, 3), Frequency: m.number(0, 5), Damping: m.number(0, 1),
			Motor: m.motor(), Position: m.number(-1, 1), OverA: m.vec(-3, 3), OverB: m.vec(-3, 3),
			Ratio:      m.number(0, 3),
			BreakForce: m.number(-100, 100), BreakTorque: m.number(-100, 100),
		})
	}
}

func (m *monkey) motor() Motor {
	return Motor{Force: m.number(-100, 100), Speed: m.number(-3, 3), Servo: m.oneIn(2), Target: m.number(-2, 2)}
}

func (m *monkey) act() {
	w := m.w
	step := func() { w.Step(m.settings) }
	acts := [...]func(){
		m.replaceBody, m.replaceBody, m.replaceJoint, step, step, step, step,
		func() { m.addShape(m.body()) },
		func() { w.SetMotor(m.joints[m.r.Below(len(m.joints))], m.motor()) },
		func() { w.RemoveShape(m.shapes[m.r.Below(len(m.shapes))]) },
		func() { w.SetBody(m.body(), m.bodyDef()) },
		func() { w.SetPose(m.body(), m.pose(3)) },
		func() { w.SetVelocity(m.body(), m.vec(-5, 5).Scale(float32(m.r.Below(2)))) },
		func() { w.SetAngularVelocity(m.body(), m.vec(-5, 5).Scale(float32(m.r.Below(2)))) },
		func() { w.SetWeightless(m.body(), m.oneIn(4)) },
		func() { w.SetEnabled(m.body(), !m.oneIn(4)) },
		func() { w.SetIgnored(m.body(), m.body(), m.oneIn(2)) },
		func() { w.Wake(m.body()) },
		func() {
			if m.oneIn(8) {
				m.settings = Settings{geom.Up(m.number(-12, -8)), !m.oneIn(4)}
			}
		},
		func() { // Long enough for some to fall asleep.
			for range m.r.Below(5) / 4 * 70 {
				step()
			}
		},
	}
	acts[m.r.Below(len(acts))]()
}

// look reads the world in every way, and draws no numbers from the monkey itself.
func (m monkey) look() {
	w, id := m.w, m.body()
	f := Filter{StaticOnly: m.oneIn(4), Triggers: m.oneIn(2), Except: m.body()}
	w.Ray(m.vec(-3, 3), m.vec(-9, 9), f)
	w.Cast(m.form(), m.pose(3), m.vec(-9, 9), f)
	w.Overlap(m.form(), m.pose(3), f, nil)
	w.Penetrations(m.form(), m.pose(3), f, nil)
	w.BodiesOverlap(id, m.body())
	w.Touches(id, w.Touches(0, nil))
	w.Center(id)
	w.JointGap(m.joints[0])
}

// audit checks what the parts of the state promise each other.
func audit(t *testing.T, w *World) {
	t.Helper()
	for slot, b := range store.All(&w.bodies) {
		moving := b.def.Motion != Static && !b.disabled
		if awake, asleep := w.awake.Has(slot), b.nextAsleep != 0; moving != (awake || asleep) || awake && asleep {
			t.Fatalf("body %d: awake %v, asleep %v, moving %v", slot, awake, asleep, moving)
		}
		if b.velocity.Length() > MaxSpeed*1.001 || b.spin.Length() > maxSpin*1.001 {
			t.Fatalf("body %d moves at %v and %v", slot, b.velocity, b.spin)
		}
	}
	auditIslands(t, w)
	auditPairs(t, w)
}

func auditIslands(t *testing.T, w *World) {
	t.Helper()
	together := func(a, b int32) {
		if x, y := w.bodies.At(a), w.bodies.At(b); x.dynamic() && y.dynamic() && !x.disabled &&
			!y.disabled && w.awake.Has(a) != w.awake.Has(b) {
			t.Fatalf("of bodies %d and %d, in one island, one is asleep", a, b)
		}
	}
	for _, j := range store.All(&w.joints) {
		together(j.a, j.b)
	}
	for slot, c := range store.All(&w.contacts) {
		a, b := w.bodiesOf(c)
		listed := slices.Contains(w.active, slot) || slices.Contains(w.activating, slot)
		if listed != c.active || !listed && (w.awake.Has(a) || w.awake.Has(b)) {
			t.Fatalf("contact %+v: listed %v", c, listed)
		}
		if c.first != 0 {
			together(a, b)
		}
	}
}

func auditPairs(t *testing.T, w *World) {
	t.Helper()
	for i, a := range store.All(&w.shapes) {
		for j, b := range store.All(&w.shapes) {
			has := a.body != b.body && w.hasContact(a.body, b.body, keyOf(i, j))
			may := a.leaf != 0 && b.leaf != 0 && w.shouldCollide(a, b)
			if has && !may || !has && may && a.bounds.Overlaps(b.bounds) && !w.moved.Has(i) && !w.moved.Has(j) {
				t.Fatalf("shapes %d and %d: contact %v, allowed %v", i, j, has, may)
			}
		}
	}
}
