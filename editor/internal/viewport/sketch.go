package viewport

import (
	"math"

	"tumbledown/sim/geom"
)

// Sketch is what is drawn over the world in one frame. Its zero value is empty.
type Sketch struct {
	Lines  []Line
	Labels []Label
	Rects  []Rect
}

// Line is a line of a [Sketch].
type Line struct {
	From, To geom.Vec3
	Color    Color
	Bold     bool
}

// Label is a dot of a [Sketch], with a text beside it if that is not empty.
type Label struct {
	At    geom.Vec3
	Text  string
	Color Color
}

// Rect is a rectangle of a [Sketch]. Unlike the rest, it is in the screen's space.
type Rect struct {
	Min, Max   Point
	Fill, Edge Color
}

// Clear empties it for the next frame.
func (s *Sketch) Clear() {
	s.Lines = s.Lines[:0]
	s.Labels = s.Labels[:0]
	s.Rects = s.Rects[:0]
}

// Pen draws into a sketch.
type Pen struct {
	sketch *Sketch
	color  Color
	bold   bool
}

// Pen returns a pen for thin lines that walls hide. Tens of thousands of those are cheap.
func (s *Sketch) Pen(color Color) Pen { return Pen{s, color, false} }

// Bold returns a pen for thick lines that show through walls.
func (s *Sketch) Bold(color Color) Pen { return Pen{s, color, true} }

// Line draws a straight line.
func (p Pen) Line(from, to geom.Vec3) {
	p.sketch.Lines = append(p.sketch.Lines, Line{from, to, p.color, p.bold})
}

// Label draws a dot and a text, which may be empty. Both show through walls.
func (p Pen) Label(at geom.Vec3, text string) {
	p.sketch.Labels = append(p.sketch.Labels, Label{at, text, p.color})
}

// Path draws lines from each point to the next.
func (p Pen) Path(points ...geom.Vec3) {
	for i := 1; i < len(points); i++ {
		p.Line(points[i-1], points[i])
	}
}

// Arrow draws a line with a head.
func (p Pen) Arrow(from, to geom.Vec3) {
	along := to.Sub(from).Unit()
	size := min(0.25*to.Distance(from), 0.2)
	neck, across := to.AddScaled(along, -size), along.Perpendicular().Scale(size/3)
	p.Line(from, to)
	p.Path(neck.Add(across), to, neck.Sub(across))
	p.Path(neck.Add(along.Cross(across)), to, neck.Sub(along.Cross(across)))
}

// Arc draws the way that center+spoke goes as it turns about an axis of length 1, between two angles in radians.
func (p Pen) Arc(center, axis, spoke geom.Vec3, from, to float32) {
	perTurn := geom.Clamp(48*geom.Sqrt(spoke.Length()), 16, 96)
	steps := int(math.Ceil(float64(geom.Abs(to-from) / (2 * geom.Pi) * perTurn)))
	last := geom.AxisAngle(axis, from).Rotate(spoke)
	step := geom.AxisAngle(axis, (to-from)/float32(max(steps, 1)))
	for range steps {
		next := step.Rotate(last)
		p.Line(center.Add(last), center.Add(next))
		last = next
	}
}

// Circle draws a circle about an axis of length 1.
func (p Pen) Circle(center, axis geom.Vec3, radius float32) {
	p.Arc(center, axis, axis.Perpendicular().Scale(radius), 0, 2*geom.Pi)
}

// Box draws the edges of a box with full extents.
func (p Pen) Box(pose geom.Pose, size geom.Vec3) {
	corner := func(bits int) geom.Vec3 {
		return pose.Apply(geom.V(float32(bits&1)-0.5, float32(bits>>1&1)-0.5, float32(bits>>2)-0.5).Mul(size))
	}
	for bits := range 8 {
		for _, axis := range [...]int{1, 2, 4} {
			if bits&axis == 0 {
				p.Line(corner(bits), corner(bits|axis))
			}
		}
	}
}

// Ramp draws the edges of the half of such a box that rises toward −Z.
func (p Pen) Ramp(pose geom.Pose, size geom.Vec3) {
	corner := func(x, y, z float32) geom.Vec3 { return pose.Apply(geom.V(x, y, z).Mul(size).Scale(0.5)) }
	for _, x := range [...]float32{-1, 1} {
		p.Path(corner(x, -1, 1), corner(x, -1, -1), corner(x, 1, -1), corner(x, -1, 1))
	}
	for _, at := range [...][2]float32{{-1, 1}, {-1, -1}, {1, -1}} {
		p.Line(corner(-1, at[0], at[1]), corner(1, at[0], at[1]))
	}
}

// Capsule draws a capsule along Y, whose height includes its ends. With twice its radius for that, it is a ball.
func (p Pen) Capsule(pose geom.Pose, radius, height float32) {
	turn := pose.Orientation.Matrix()
	top, bottom := pose.Apply(geom.Up(height/2-radius)), pose.Apply(geom.Up(radius-height/2))
	p.Circle(top, turn.Y, radius)
	if top != bottom {
		p.Circle(bottom, turn.Y, radius)
	}
	for _, side := range [...]geom.Vec3{turn.X, turn.Z} {
		spoke, axis := side.Scale(radius), side.Cross(turn.Y)
		p.Arc(top, axis, spoke, 0, geom.Pi)
		p.Arc(bottom, axis, spoke, 0, -geom.Pi)
		p.Line(top.Add(spoke), bottom.Add(spoke))
		p.Line(top.Sub(spoke), bottom.Sub(spoke))
	}
}

// Wire draws an arch from a source to a receiver. It glows while it is on.
func (s *Sketch) Wire(from, to geom.Vec3, on, bold bool) {
	const segments = 14
	length := from.Distance(to)
	at := func(t float32) geom.Vec3 { return from.Lerp(to, t).Add(geom.Up(t * (1 - t) * min(0.5+0.4*length, 5))) }
	pen := Pen{s, WireOff, bold}
	if on {
		pen = s.Bold(WireOn)
	}
	for i := range segments {
		if a, b := at(float32(i)/segments), at(float32(i+1)/segments); i == segments*2/3 {
			pen.Arrow(a, b)
		} else {
			pen.Line(a, b)
		}
	}
}
