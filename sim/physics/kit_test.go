package physics

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

const g = 9.81

var v = geom.V

// lab is a world with the shorthand that tests want.
type lab struct {
	*World
	Settings
	tb       testing.TB
	material ShapeDef // for the shapes to come
	origin   geom.Vec3
	owners   uint64
	ties     []JointID
}

// newLab returns an empty world under Earth's gravity, with sleep off.
func newLab(tb testing.TB) *lab {
	tb.Helper()
	return &lab{World: NewWorld(), Settings: Settings{Gravity: geom.Up(-g)}, tb: tb, material: ShapeDef{Friction: 0.6}}
}

func (l *lab) add(form Geometry, pose geom.Pose, def BodyDef) BodyID {
	l.owners++
	pose.Position = pose.Position.Add(l.origin)
	id := l.AddBody(l.owners, pose, def)
	shape := l.material
	shape.Geometry = form
	l.AddShape(id, l.owners, shape)
	return id
}

func dynamic(mass float32) BodyDef { return BodyDef{Motion: Dynamic, Mass: mass, GravityScale: 1} }

func (l *lab) drop(form Geometry, at geom.Vec3, mass float32) BodyID {
	return l.add(form, geom.At(at), dynamic(mass))
}

func (l *lab) fix(form Geometry, at geom.Vec3) BodyID { return l.add(form, geom.At(at), BodyDef{}) }

// floor adds ground whose top is at height 0.
func (l *lab) floor() BodyID { return l.fix(Box(v(200, 2, 200)), v(0, -1, 0)) }

func cube(size float32) Geometry { return Box(v(size, size, size)) }

// join adds a joint at a point of the world, with its axis along the X axis of turn.
func (l *lab) join(def JointDef, at geom.Vec3, turn geom.Quat) JointID {
	frame := geom.Pose{Position: at.Add(l.origin), Orientation: turn}
	def.FrameA = frame
	def.FrameB = l.Pose(def.B).Relative(frame)
	if def.A != 0 {
		def.FrameA = l.Pose(def.A).Relative(frame)
	}
	id := l.AddJoint(def)
	l.ties = append(l.ties, id)
	return id
}

// socket joins two bodies by a ball and socket with no limits.
func (l *lab) socket(a, b BodyID, at geom.Vec3) JointID {
	return l.join(JointDef{Kind: Character, A: a, B: b, Swing: geom.Pi}, at, geom.NoTurn())
}

func (l *lab) run(ticks int) {
	for range ticks {
		l.Step(l.Settings)
	}
}

// greatest runs some ticks and returns the most that a measure is after any of them.
func (l *lab) greatest(ticks int, measure func() float32) float32 {
	most := float32(-1e30)
	for range ticks {
		l.run(1)
		most = max(most, measure())
	}
	return most
}

func (l *lab) worstGap() float32 {
	var worst float32
	for _, id := range l.ties {
		worst = max(worst, l.JointGap(id))
	}
	return worst
}

func (l *lab) fastest() float32 {
	var most float32
	for _, b := range store.All(&l.bodies) {
		most = max(most, b.velocity.Length())
	}
	return most
}

func (l *lab) at(id BodyID) geom.Vec3 { return l.Pose(id).Position.Sub(l.origin) }

func (l *lab) near(what string, got, want, tolerance float32) {
	l.tb.Helper()
	if !(geom.Abs(got-want) <= tolerance) {
		l.tb.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func (l *lab) nearVec(what string, got, want geom.Vec3, tolerance float32) {
	l.tb.Helper()
	if !(got.Distance(want) <= tolerance) {
		l.tb.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func (l *lab) under(what string, got, limit float32) {
	l.tb.Helper()
	l.tb.Logf("%s: %.4g", what, got)
	if !(got < limit) {
		l.tb.Errorf("%s is %v, want under %v", what, got, limit)
	}
}

func (l *lab) want(what string, holds bool) {
	l.tb.Helper()
	if !holds {
		l.tb.Errorf("want %s", what)
	}
}

// grid returns a level mesh of cells×cells squares, each of two triangles, centred on the origin.
func grid(tb testing.TB, cells int, size float32) Geometry {
	tb.Helper()
	return terrain(tb, cells, size, func(_, _ float32) float32 { return 0 })
}

func terrain(tb testing.TB, cells int, size float32, height func(x, z float32) float32) Geometry {
	tb.Helper()
	var vertices []geom.Vec3
	var indices []uint32
	side := uint32(cells + 1)
	for i := range side * side {
		x, z := i%side, i/side
		at := v(float32(x)-float32(cells)/2, 0, float32(z)-float32(cells)/2).Scale(size)
		vertices = append(vertices, at.Add(geom.Up(height(at.X, at.Z))))
		if x > 0 && z > 0 {
			indices = append(indices, i, i-side, i-side-1, i, i-side-1, i-1)
		}
	}
	mesh, err := NewMesh(vertices, indices)
	if err != nil {
		tb.Fatal(err)
	}
	return mesh.Geometry()
}

func randomVec(r *geom.Random, reach float32) geom.Vec3 {
	return v(r.Between(-reach, reach), r.Between(-reach, reach), r.Between(-reach, reach))
}

func randomTurn(r *geom.Random) geom.Quat { return geom.Euler(randomVec(r, geom.Pi)) }

// rock returns a lumpy hull that fits in a ball of the given radius.
func rock(tb testing.TB, r *geom.Random, radius float32) Geometry {
	tb.Helper()
	points := make([]geom.Vec3, 20)
	for i := range points {
		points[i] = randomVec(r, 1).Unit().Scale(radius)
	}
	hull, err := NewHull(points)
	if err != nil {
		tb.Fatal(err)
	}
	return hull.Geometry()
}

func aboutZ(angle float32) geom.Quat { return geom.AxisAngle(v(0, 0, 1), angle) }

// xTo returns a turn that takes the X axis along a unit direction.
func xTo(direction geom.Vec3) geom.Quat {
	y := direction.Perpendicular()
	return geom.Mat3{X: direction, Y: y, Z: direction.Cross(y)}.Rotation()
}
