package physics

import (
	"encoding/json"
	"os"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

type sceneEntity struct {
	Name               string
	Position, Rotation [3]float32
	Components         struct {
		Body     *struct{}
		Collider struct {
			Shape          string
			Size           [3]float32
			Radius, Height float32
		}
		Joints []struct {
			To     string
			Anchor [3]float32
		}
	}
}

// scene builds one of the scenes on which other engines were measured, and returns its bodies by name.
func scene(tb testing.TB, name string) (*lab, map[string]BodyID) {
	tb.Helper()
	text, err := os.ReadFile(testenv.Shared(tb, "scenes/"+name+".json"))
	var level struct{ Entities []sceneEntity }
	if err != nil || json.Unmarshal(text, &level) != nil {
		tb.Fatalf("cannot read scene %s: %v", name, err)
	}
	vec := func(a [3]float32) geom.Vec3 { return v(a[0], a[1], a[2]) }
	l, named := newLab(tb), map[string]BodyID{}
	for _, e := range level.Entities {
		c := e.Components.Collider
		form := map[string]Geometry{"box": Box(vec(c.Size)), "sphere": Sphere(c.Radius),
			"capsule": Capsule(c.Radius, c.Height)}[c.Shape]
		pose := geom.Pose{Position: vec(e.Position), Orientation: geom.Euler(vec(e.Rotation).Scale(geom.Degree))}
		var def BodyDef
		if e.Components.Body != nil {
			def = dynamic(0)
		}
		named[e.Name] = l.add(form, pose, def)
		for _, j := range e.Components.Joints {
			l.socket(named[j.To], named[e.Name], pose.Apply(vec(j.Anchor)))
		}
	}
	return l, named
}

// heap drops side×side×layers cubes, spheres and capsules into a pen.
func (l *lab) heap(side, layers int) (ids []BodyID) {
	random, half := geom.Random(1), 0.6*float32(side)+1
	l.fix(Box(v(2*half+2, 2, 2*half+2)), v(0, -1, 0))
	for _, sign := range []float32{-1, 1} {
		l.fix(Box(v(1, 20, 2*half+2)), v(sign*(half+0.5), 10, 0))
		l.fix(Box(v(2*half+2, 20, 1)), v(0, 10, sign*(half+0.5)))
	}
	forms := []Geometry{cube(0.8), Sphere(0.4), Capsule(0.25, 1.1)}
	for i := range side * side * layers {
		cell := v(float32(i/side%side)-float32(side-1)/2, float32(i/side/side)+1, float32(i%side)-float32(side-1)/2)
		ids = append(ids, l.drop(forms[i%3], cell.Scale(1.2).Add(randomVec(&random, 0.1).Flat()), 0))
	}
	return ids
}

func TestThePyramidStands(t *testing.T) {
	l, named := scene(t, "pyramid")
	start := l.at(named["b209"])
	l.run(600)
	l.under("the top cube's drift", l.at(named["b209"]).Distance(start), 0.04)
	l.under("the fastest cube's speed", l.fastest(), 0.005)
}

func TestTheChainsHold(t *testing.T) {
	l, _ := scene(t, "chains")
	l.under("the worst gap", l.greatest(600, l.worstGap), 0.03)
}

func TestThePileStaysInItsPen(t *testing.T) {
	l, named := scene(t, "pile")
	l.run(600)
	for name, id := range named {
		if p := l.at(id); l.Motion(id) == Dynamic && (geom.Abs(p.X) > 6.8 || geom.Abs(p.Z) > 6.8 || p.Y < 0.2) {
			t.Errorf("%s is at %v", name, p)
		}
	}
	l.under("the snapshot's megabytes", float32(l.Size())/1e6, 1.5)
	l.under("allocations a tick", float32(testing.AllocsPerRun(20, func() { l.run(1) })), 1)
}
