package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// The rigging's measures, in metres. Those of its models are in tools/art/rigging.go.
const (
	hawserRadius = 0.075
	bridleRadius = 0.04
	wheelRadius  = 1.4
	sparLength   = 4
	dialReach    = 1.9 // from its middle to its rings
	dialSweep    = 110 * geom.Degree
)

// rigging is the models that hang over every crag. No entity has them, as nothing collides with them.
type rigging struct {
	found         bool
	pulley, scale *world.Model
}

// modelNamed asks the climb's first level for a prefab's model, so that it is loaded once and not at every crag.
func modelNamed(f *world.Frame, name string) *world.Model {
	library := f.Library().First()
	return library.Model(world.Nodes.Get(library.Template(world.Prefab(library.Intern(name)))).Model)
}

// bucketMouth returns where the middle of the bucket's opening is drawn.
func (c *climbing) bucketMouth(v *present.View) geom.Vec3 {
	_, pulley := c.Pulleys()
	return v.Pose(c.Bucket).Apply(c.Lip.Unapply(pulley).Flat())
}

func (c *climbing) drawRigging(s *present.Scene) {
	const liftRing, bucketRing = 5.4, 4.2 // m over each
	r := present.State[rigging](s.View, 0)
	if !r.found {
		*r = rigging{true, modelNamed(s.Frame, "sky_pulley"), modelNamed(s.Frame, "bucket_scale")}
	}
	if c.Bucket == 0 || r.pulley == nil || r.scale == nil {
		return
	}
	overLift, overBucket := c.Pulleys()
	deck, mouth := s.Pose(c.Lift), s.Pose(c.Bucket)
	mouth.Position = c.bucketMouth(s.View)
	r.drawPulleys(s, overLift, overBucket, c.Lip.Position.Y-mouth.Position.Y)

	hawserEnd := drawBridle(s, deck, geom.V(1.93, 1.2, 1.93), liftRing)
	if c.Result == climb.LiftFell { // It has snapped, and swings.
		hawserEnd = c.Dock.Apply(geom.V(figure.Sin(c.InPhase), liftRing, 0))
	}
	ring := drawBridle(s, mouth, geom.V(1.8, 0.55, 1.8), bucketRing)
	if c.Phase == climb.Riding {
		r.drawLid(s, mouth, c.InPhase)
	}
	toward := overBucket.Sub(ring).Unit()
	r.drawScale(s, ring.AddScaled(toward, dialReach), c.needle)
	s.Ropes = append(s.Ropes, present.Rope{From: hawserEnd, To: overLift, Radius: hawserRadius},
		present.Rope{From: ring.AddScaled(toward, 2*dialReach), To: overBucket, Radius: hawserRadius})
}

// drawBridle ties four corners to a point some metres over their middle, and returns that.
func drawBridle(s *present.Scene, middle geom.Pose, corner geom.Vec3, height float32) geom.Vec3 {
	ring := middle.Apply(geom.Up(height))
	for _, x := range figure.Sides {
		for _, z := range figure.Sides {
			from := middle.Apply(corner.Mul(geom.V(x, 1, z)))
			s.Ropes = append(s.Ropes, present.Rope{From: from, To: ring, Radius: bridleRadius})
		}
	}
	return ring
}

// drawPulleys hangs a wheel from a balloon over each end, with a truss between. Some metres of rope have run over them.
func (r *rigging) drawPulleys(s *present.Scene, from, to geom.Vec3, run float32) {
	along := to.Sub(from).Unit()
	turn := geom.Mat3{X: along, Y: up, Z: along.Cross(up)}
	first, last := from.AddScaled(along, wheelRadius), to.AddScaled(along, -wheelRadius)
	s.Ropes = append(s.Ropes, present.Rope{
		From: first.Add(geom.Up(wheelRadius)), To: last.Add(geom.Up(wheelRadius)), Radius: hawserRadius,
	})
	spun := turn.Mul(geom.Euler(geom.V(0, 0, -run/wheelRadius)).Matrix())
	for _, axle := range [...]geom.Vec3{first, last} {
		addHung(s, r.pulley, "sky_pulley", geom.Affine{Linear: turn, Offset: axle})
		addHung(s, r.pulley, "wheel", geom.Affine{Linear: spun, Offset: axle})
	}
	bays := max(geom.Floor(first.Distance(last)/sparLength+0.5), 1)
	turn.X = last.Sub(first).Scale(1 / (bays * sparLength))
	for bay := range int(bays) {
		addHung(s, r.pulley, "spar", geom.Affine{Linear: turn, Offset: first.Lerp(last, float32(bay)/bays)})
	}
}

// drawScale hangs the dial in the bucket's rope, where it swivels to face whoever looks.
func (r *rigging) drawScale(s *present.Scene, at geom.Vec3, needle float32) {
	yaw, _ := geom.YawPitch(at.Sub(s.Camera.Position))
	facing := func(roll float32) geom.Affine {
		return geom.Pose{Position: at, Orientation: geom.Euler(geom.V(0, yaw, roll))}.Affine()
	}
	addHung(s, r.scale, "bucket_scale", facing(0))
	addHung(s, r.scale, "needle", facing(-needle*dialSweep))
}

// drawLid rolls a shutter out of the bucket's back board, some seconds after the brake came off.
func (r *rigging) drawLid(s *present.Scene, mouth geom.Pose, age float32) {
	const slats, pitch, height, seconds = 9, 0.4, 0.56, 0.3 // m, m, s
	out := slats * figure.Ramp(0, seconds, age)
	for slat := out - 0.5; slat > 0; slat-- {
		addHung(s, r.scale, "slat", mouth.Mul(geom.At(geom.V(0, height, pitch*(slat-slats/2.0)))).Affine())
	}
}

// addHung draws a part of the rigging. It casts no shadow, as the balloons' would darken half a crag.
func addHung(s *present.Scene, model *world.Model, node string, place geom.Affine) {
	for i := range model.Parts {
		if part := &model.Parts[i]; part.Node == node {
			s.Parts = append(s.Parts, present.Part{Part: part, Place: place.Mul(part.Transform), NoShadow: true})
		}
	}
}
