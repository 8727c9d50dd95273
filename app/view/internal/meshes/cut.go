//go:build cgo

package meshes

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/sim/fracture"
	"tumbledown/sim/geom"
)

// cutSurface returns what of a surface lies behind some planes. That gets a thickness, which shows as a rim along every
// cut, and if it is hollow as a lining too.
func cutSurface(whole gfx.Surface, planes []fracture.Plane, thickness float32, hollow bool) *surface {
	var cut surface
	for polygon := range polygonsBehind(whole, planes) {
		cut.addPolygon(polygon...)
		cut.addRims(polygon, planes, thickness)
		if hollow {
			cut.addLining(polygon, planes, thickness)
		}
	}
	return &cut
}

// reaches reports whether any of a surface lies behind some planes.
func reaches(s gfx.Surface, planes []fracture.Plane) bool {
	for range polygonsBehind(s, planes) {
		return true
	}
	return false
}

// polygonsBehind yields what is left of each triangle. A polygon is good until the next.
func polygonsBehind(s gfx.Surface, planes []fracture.Plane) iter.Seq[[]gfx.Vertex] {
	return func(yield func([]gfx.Vertex) bool) {
		var polygon, spare []gfx.Vertex
		for t := range slices.Chunk(s.Indices, 3) {
			polygon = append(polygon[:0], s.Vertices[t[0]], s.Vertices[t[1]], s.Vertices[t[2]])
			for _, plane := range planes {
				polygon, spare = clip(polygon, plane, spare[:0]), polygon
			}
			if len(polygon) >= 3 && !yield(polygon) {
				return
			}
		}
	}
}

// clip appends to kept what of a convex polygon lies behind a plane.
func clip(polygon []gfx.Vertex, plane fracture.Plane, kept []gfx.Vertex) []gfx.Vertex {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		heightA, heightB := plane.Height(fromGL(a.Position)), plane.Height(fromGL(b.Position))
		if heightA <= 0 {
			kept = append(kept, a)
		}
		if heightA <= 0 != (heightB <= 0) {
			kept = append(kept, between(a, b, heightA/(heightA-heightB)))
		}
	}
	return kept
}

func between(a, b gfx.Vertex, t float32) gfx.Vertex {
	return gfx.Vertex{
		Position: a.Position.Mul(1 - t).Add(b.Position.Mul(t)), Normal: a.Normal.Mul(1 - t).Add(b.Normal.Mul(t)),
		UV: a.UV.Mul(1 - t).Add(b.UV.Mul(t)), UV2: a.UV2.Mul(1 - t).Add(b.UV2.Mul(t)),
		Color: a.Color.Mul(1 - t).Add(b.Color.Mul(t)),
	}
}

func isOn(plane fracture.Plane, v gfx.Vertex) bool {
	return geom.Abs(plane.Height(fromGL(v.Position))) < 1e-4
}

// under returns the point that lies a thickness under a vertex. One that is on a cut stays on it.
func under(v gfx.Vertex, planes []fracture.Plane, thickness float32) gfx.Vertex {
	inward := fromGL(v.Normal).Neg()
	for _, plane := range planes {
		if isOn(plane, v) {
			inward = inward.Reject(plane.Normal)
		}
	}
	v.Position = v.Position.Add(toGL(inward.Scale(thickness)))
	return v
}

func shaded(v gfx.Vertex, normal mgl32.Vec3, shade float32) gfx.Vertex {
	v.Normal = normal
	v.Color = v.Color.Vec3().Mul(shade).Vec4(v.Color[3])
	return v
}

// addRims closes the edges of a polygon that lie on cuts. A fresh break is paler than the weathered outside.
func (s *surface) addRims(polygon []gfx.Vertex, planes []fracture.Plane, thickness float32) {
	const pale = 1.25
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if on := slices.IndexFunc(planes, func(p fracture.Plane) bool { return isOn(p, a) && isOn(p, b) }); on >= 0 {
			normal := toGL(planes[on].Normal)
			s.addPolygon(shaded(b, normal, pale), shaded(a, normal, pale),
				shaded(under(a, planes, thickness), normal, pale), shaded(under(b, planes, thickness), normal, pale))
		}
	}
}

func (s *surface) addLining(polygon []gfx.Vertex, planes []fracture.Plane, thickness float32) {
	const dim = 0.8
	var buffer [16]gfx.Vertex
	lining := buffer[:0]
	for _, v := range slices.Backward(polygon) {
		lining = append(lining, shaded(under(v, planes, thickness), v.Normal.Mul(-1), dim))
	}
	s.addPolygon(lining...)
}
