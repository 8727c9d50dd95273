package geom

// Box is an axis-aligned bounding box.
type Box struct{ Min, Max Vec3 }

// Union returns the smallest box that holds b and c.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Include returns the smallest box that holds b and point.
func (b Box) Include(point Vec3) Box { return Box{b.Min.Min(point), b.Max.Max(point)} }

// Pad returns b grown by margin on every side.
func (b Box) Pad(margin float32) Box {
	pad := Vec3{margin, margin, margin}
	return Box{b.Min.Sub(pad), b.Max.Add(pad)}
}

// Center returns the middle of b.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns b's full extents.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Overlaps reports whether b and c share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Contains reports whether all of c is in b.
func (b Box) Contains(c Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X &&
		b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}
