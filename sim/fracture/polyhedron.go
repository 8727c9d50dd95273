package fracture

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
)

// Plane is the boundary of the half-space that lies behind its unit normal.
type Plane struct {
	Normal geom.Vec3
	Offset float32
}

// Height returns how far a point is in front of the plane.
func (p Plane) Height(point geom.Vec3) float32 { return p.Normal.Dot(point) - p.Offset }

func (p Plane) flipped() Plane { return Plane{p.Normal.Neg(), -p.Offset} }

// Face is a convex polygon.
type Face struct {
	Plane
	Corners []geom.Vec3 // anticlockwise, seen from the front
	Inner   bool        // a cut made it
}

// Polyhedron is a convex solid.
type Polyhedron []Face

// flatness is how far from a plane, in metres, a point still counts as in it.
const flatness = 1e-4

// FromTriangles returns the polyhedron that has a convex surface. A flat fan of triangles becomes one face.
func FromTriangles(vertices []geom.Vec3, indices []uint32) (solid Polyhedron) {
	for triangle := range slices.Chunk(indices, 3) {
		a, b, c := vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]
		if len(solid) > 0 && solid[len(solid)-1].tryExtend(a, b, c) {
			continue
		}
		if normal := b.Sub(a).Unit().Cross(c.Sub(a).Unit()).Unit(); normal != (geom.Vec3{}) {
			solid = append(solid, Face{Plane: Plane{normal, normal.Dot(a)}, Corners: []geom.Vec3{a, b, c}})
		}
	}
	return solid
}

func (f *Face) tryExtend(a, b, c geom.Vec3) bool {
	if a != f.Corners[0] || b != f.Corners[len(f.Corners)-1] || geom.Abs(f.Height(c)) > flatness {
		return false
	}
	f.Corners = append(f.Corners, c)
	return true
}

// Corners returns each of the polyhedron's corners once.
func (p Polyhedron) Corners() []geom.Vec3 {
	corners := make([]geom.Vec3, 0, 2*len(p))
	for _, face := range p {
		for _, corner := range face.Corners {
			if !slices.Contains(corners, corner) {
				corners = append(corners, corner)
			}
		}
	}
	return corners
}

// Measure returns the polyhedron's volume and centroid, from the tetrahedra between one corner and every face.
func (p Polyhedron) Measure() (volume float32, centroid geom.Vec3) {
	if len(p) == 0 {
		return 0, centroid
	}
	apex := p[0].Corners[0]
	var moment geom.Vec3
	for _, face := range p {
		a := face.Corners[0].Sub(apex)
		for i := 2; i < len(face.Corners); i++ {
			b, c := face.Corners[i-1].Sub(apex), face.Corners[i].Sub(apex)
			part := a.Dot(b.Cross(c)) / 6
			volume += part
			moment = moment.AddScaled(a.Add(b).Add(c), part)
		}
	}
	if !(volume > 0) {
		return 0, apex
	}
	return volume, apex.AddScaled(moment, 0.25/volume)
}

// width returns the polyhedron's extent along a unit vector.
func (p Polyhedron) width(direction geom.Vec3) float32 {
	low := p[0].Corners[0].Dot(direction)
	high := low
	for _, face := range p {
		for _, corner := range face.Corners {
			low = geom.Min(low, corner.Dot(direction))
			high = geom.Max(high, corner.Dot(direction))
		}
	}
	return high - low
}

// Clip returns what lies behind a plane, closed by an inner face.
func (p Polyhedron) Clip(plane Plane) Polyhedron {
	kept := make(Polyhedron, 0, len(p)+1)
	rim := make([]geom.Vec3, 0, 8)
	for _, face := range p {
		corners, exit := clipPolygon(face.Corners, plane)
		if exit >= 0 {
			rim = append(rim, corners[exit])
		}
		if len(corners) >= 3 {
			kept = append(kept, Face{face.Plane, corners, face.Inner})
		}
	}
	if len(rim) < 3 {
		return kept
	}
	sortAbout(rim, plane.Normal)
	return append(kept, Face{plane, rim, true})
}

// clipPolygon is Sutherland and Hodgman's. It also returns which corner is where the outline leaves, or −1.
func clipPolygon(corners []geom.Vec3, plane Plane) (kept []geom.Vec3, exit int) {
	outside := 0
	for _, corner := range corners {
		if plane.Height(corner) > 0 {
			outside++
		}
	}
	switch outside {
	case 0:
		return corners, -1
	case len(corners):
		return nil, -1
	}
	kept = make([]geom.Vec3, 0, len(corners)-outside+2)
	a := corners[len(corners)-1]
	for _, b := range corners {
		// A crossing is measured from the inside, so that both of an edge's faces get the same bits.
		switch heightA, heightB := plane.Height(a), plane.Height(b); {
		case heightA > 0 && heightB > 0:
		case heightB > 0:
			exit = len(kept)
			kept = append(kept, a.Lerp(b, heightA/(heightA-heightB)))
		case heightA > 0:
			kept = append(kept, b.Lerp(a, heightB/(heightB-heightA)), b)
		default:
			kept = append(kept, b)
		}
		a = b
	}
	return kept, exit
}

// sortAbout puts the corners of a convex polygon in anticlockwise order about its normal.
func sortAbout(corners []geom.Vec3, normal geom.Vec3) {
	var middle geom.Vec3
	for _, corner := range corners {
		middle = middle.AddScaled(corner, 1/float32(len(corners)))
	}
	right := normal.Perpendicular()
	up := normal.Cross(right)
	// The diamond angle grows with the true one, and needs no arctangent.
	angle := func(corner geom.Vec3) float32 {
		x, y := corner.Sub(middle).Dot(right), corner.Sub(middle).Dot(up)
		rise := y / geom.Max(geom.Abs(x)+geom.Abs(y), 1e-30)
		if x < 0 {
			return 2 - rise
		}
		return rise
	}
	slices.SortStableFunc(corners, func(a, b geom.Vec3) int { return cmp.Compare(angle(a), angle(b)) })
}
