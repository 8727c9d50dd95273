package nav

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/surface"
)

var game = Config{Radius: 0.4, Height: 1.8, Climb: 0.4, Slope: 45, CellSize: 0.15, CellHeight: 0.05}

var v = geom.V

func bake(tb testing.TB, solids ...Solid) *Mesh {
	tb.Helper()
	return bakeWith(tb, game, solids...)
}

// bakeWith also checks what must hold of every mesh.
func bakeWith(tb testing.TB, c Config, solids ...Solid) *Mesh {
	tb.Helper()
	m, err := Bake(solids, c)
	if err != nil {
		tb.Fatal(err)
	}
	checkMesh(tb, m)
	return m
}

func checkMesh(tb testing.TB, m *Mesh) {
	tb.Helper()
	s := m.surface
	s.InOrder(func(slot int32, t *surface.Joined) {
		for i, e := range t.Edges {
			p := t.Polygons[e.Polygon]
			for j := p.First; j < p.End; j++ {
				if j != int32(i) && j != e.Next && plan.Side(e.From, e.To, t.Edges[j].From) <= 0 {
					tb.Fatalf("polygon %d is not strictly convex: %v", e.Polygon, t.Edges[p.First:p.End])
				}
			}
			if p.End-p.First < 3 || t.Edges[e.Next].From != e.To {
				tb.Fatalf("edge %d has a broken polygon or vertex: %+v", i, e)
			}
			own := surface.Ref{Slot: slot, Index: int32(i)}
			twin := s.Twin(own)
			if twin.Index == surface.None && twin.Slot == slot {
				continue
			}
			if twin.Index == surface.None || s.Twin(twin) != own || s.Edge(twin).From != e.To {
				tb.Fatalf("in tile %v, the edge %+v and its twin %v disagree", t.At, e, twin)
			}
		}
	})
}

// vertices returns where each edge starts.
func vertices(m *Mesh) (all []geom.Vec3) {
	m.surface.InOrder(func(_ int32, t *surface.Joined) {
		for _, e := range t.Edges {
			all = append(all, m.surface.Position(e.From, e.Y))
		}
	})
	return all
}

func length(path []geom.Vec3) (sum float32) {
	for i := 1; i < len(path); i++ {
		sum += path[i].Distance(path[i-1])
	}
	return sum
}

// prism returns the convex solid that reaches from a flat bottom up to a ring of points.
func prism(bottom float32, top ...geom.Vec3) Solid {
	s, n := Solid{Convex: true}, uint32(len(top))
	for i, p := range top {
		s.Vertices = append(s.Vertices, p, v(p.X, bottom, p.Z))
		a, b := 2*uint32(i), 2*((uint32(i)+1)%n)
		s.Indices = append(s.Indices, a, b, a+1, b, b+1, a+1)
		if a != 0 && b != 0 {
			s.Indices = append(s.Indices, 0, a, b, 1, a+1, b+1)
		}
	}
	return s
}

func box(low, high geom.Vec3) Solid {
	return prism(low.Y, v(low.X, high.Y, low.Z), v(high.X, high.Y, low.Z), high, v(low.X, high.Y, high.Z))
}

// ground returns a square floor at height 0, around the origin.
func ground(side float32) Solid { return box(v(-side/2, -1, -side/2), v(side/2, 0, side/2)) }

// ramp rises along X from the height of low to that of high.
func ramp(low, high geom.Vec3) Solid {
	return prism(low.Y, low, v(high.X, high.Y, low.Z), high, v(low.X, low.Y, high.Z))
}

// stairs is a ramp in steps.
func stairs(low, high geom.Vec3, steps int) (solids []Solid) {
	for i := range steps {
		from := low.Lerp(high, float32(i)/float32(steps))
		to := low.Lerp(high, float32(i+1)/float32(steps))
		solids = append(solids, box(v(from.X, low.Y, low.Z), v(to.X, to.Y, high.Z)))
	}
	return solids
}

func around(radius, angle, y float32) geom.Vec3 {
	sin, cos := geom.SinCos(angle)
	return v(float32(radius*cos), y, float32(radius*sin))
}

func pillar(foot geom.Vec3, radius, height float32) Solid {
	var top []geom.Vec3
	for i := range 12 {
		top = append(top, foot.Add(around(radius, float32(i)*(geom.Pi/6), height)))
	}
	return prism(foot.Y, top...)
}

func pose(at geom.Vec3, yaw float32) geom.Pose {
	return geom.Pose{Position: at, Orientation: geom.AxisAngle(geom.Up(1), yaw)}
}

func placed(p geom.Pose, solids ...Solid) (moved []Solid) {
	for _, s := range solids {
		vertices := make([]geom.Vec3, len(s.Vertices))
		for i, vertex := range s.Vertices {
			vertices[i] = p.Apply(vertex)
		}
		moved = append(moved, Solid{Vertices: vertices, Indices: s.Indices, Convex: s.Convex})
	}
	return moved
}

func quad(a, b, c, d geom.Vec3) Solid {
	return Solid{Vertices: []geom.Vec3{a, b, c, d}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
}
