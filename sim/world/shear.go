package world

import "tumbledown/sim/geom"

// shear is how far three axes lean from square, as tangents: of Z toward Y, of X toward Y, and of X toward Z.
// What is turned and then stretched unevenly has some.
type shear [3]float32

// shearOf returns that of some axes, given their [geom.Mat3.Rotation]. One too small to see is none.
func shearOf(axes geom.Mat3, turn geom.Quat) shear {
	const least = 1e-4
	own := turn.Matrix().Transpose().Mul(axes)
	lean := geom.V(own.Z.Y/own.Z.Z, own.X.Y/own.X.X, own.X.Z/own.X.X)
	if !lean.Finite() || lean.Length() < least {
		return shear{}
	}
	return shear{lean.X, lean.Y, lean.Z}
}

// axes returns the leaning axes, each of length 1.
func (s shear) axes() geom.Mat3 {
	return geom.Mat3{X: geom.V(1, s[1], s[2]).Unit(), Y: geom.V(0, 1, 0), Z: geom.V(0, s[0], 1).Unit()}
}

// Lean tells a collider the true axes of its entity, whose turn and scale alone cannot hold a shear.
// Package level calls it.
func (c *Collider) Lean(axes geom.Mat3, turn geom.Quat) { c.shear = shearOf(axes, turn) }

// Scaled returns c as an entity's scale stretches, mirrors and shears it. What its sizes and its
// [Collider.Pose] cannot hold is left to [Collider.Distortion].
// A sphere or capsule stays round, and takes the greatest stretch across it.
func (c Collider) Scaled(scale geom.Vec3) Collider {
	unscaled := geom.V(1, 1, 1)
	if c.ofModel() {
		c.Size = unscaled
	}
	if scale == unscaled && c.shear == (shear{}) {
		return c
	}
	stretch := c.shear.axes().Mul(geom.Diagonal(scale))
	axes := stretch.Mul(c.Pose().Orientation.Matrix())
	c.Offset = stretch.Apply(c.Offset)
	c.shear = shear{}
	if c.ofModel() { // The model is stretched already, so that is undone before it is turned.
		if c.Rotation == (geom.Vec3{}) || volume(stretch) == 0 {
			return c
		}
		axes = axes.Mul(inverse(stretch))
	}
	if volume(axes) != 0 {
		c.align(axes)
	}
	lengths := geom.V(axes.X.Length(), axes.Y.Length(), axes.Z.Length())
	if !c.ofModel() || lengths.Distance(unscaled) > 1e-5 { // A model that is only turned is not built again.
		c.Size = c.Size.Mul(lengths)
	}
	if c.Shape == Capsule {
		along := axes.Y.Unit()
		axes = geom.Mat3{X: axes.X.Reject(along), Z: axes.Z.Reject(along)}
	}
	if c.Shape == Sphere || c.Shape == Capsule {
		c.shear = shear{}
		c.Radius = float32(c.Radius * greatestStretch(axes))
		c.Height = geom.Max(c.Height*lengths.Y, 2*c.Radius)
	}
	return c
}

// align turns and shears c to lie along some axes. Mirrored ones need no more, as each shape is its own mirror in X.
func (c *Collider) align(axes geom.Mat3) {
	turn := axes.Rotation()
	c.shear = shearOf(axes, turn)
	was := c.Pose().Orientation.Matrix()
	if now := turn.Matrix(); now.Y.Distance(was.Y)+now.Z.Distance(was.Z) > 1e-5 {
		c.Rotation = turn.Euler().Scale(1 / geom.Degree)
	}
}

func (c Collider) ofModel() bool { return c.Shape == Hull || c.Shape == Mesh }

// Distortion returns what a [Collider.Scaled] collider's shape, at its sizes, undergoes before it takes its pose.
// Unless it was turned under an uneven scale, that is the identity.
func (c Collider) Distortion() geom.Mat3 {
	if c.ofModel() {
		return c.shear.axes().Mul(geom.Diagonal(c.Size))
	}
	return c.shear.axes()
}

func volume(m geom.Mat3) float32 { return m.X.Dot(m.Y.Cross(m.Z)) }

func inverse(m geom.Mat3) geom.Mat3 {
	return geom.Mat3{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}.Transpose().Scale(1 / volume(m))
}

// greatestStretch returns m's largest singular value. Each squaring of mᵀm draws its columns toward that direction.
func greatestStretch(m geom.Mat3) float32 {
	longest := func(m geom.Mat3) (column geom.Vec3) {
		for _, other := range [...]geom.Vec3{m.X, m.Y, m.Z} {
			if other.Dot(other) > column.Dot(column) {
				column = other
			}
		}
		return column
	}
	power := m.Transpose().Mul(m)
	for range 8 {
		power = power.Scale(1 / geom.Max(longest(power).Length(), 1e-18))
		power = power.Mul(power)
	}
	return m.Apply(longest(power).Unit()).Length()
}
