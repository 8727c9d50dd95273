package world

import (
	"cmp"
	"errors"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// JointType is what a joint allows.
type JointType uint8

// The types of joint.
const (
	Hinge JointType = iota
	Character
	Distance
	Spring
	Slider
	Fixed
	Pulley
)

// jointType is all that sets one type of joint apart from the others.
type jointType struct {
	word    string
	twoEnds bool               // it has an anchor on each body, and not one that they share
	check   func(*Joint) error // of the keys that only this type reads; it may be nil
	// define gives its kind and limits. The ends are its anchors at the start, in the other's space.
	define    func(j *Joint, ends [2]geom.Vec3) physics.JointDef
	position  func(*physics.JointState) float32
	motorUnit float32 // what a degree or a metre of its motor is to the physics; 0 if it can have none
}

var jointTypes = [...]jointType{
	Hinge:     {word: "hinge", check: checkHinge, define: defineHinge, position: turnOf, motorUnit: geom.Degree},
	Character: {word: "character", define: defineCharacter, position: twistOf},
	Distance:  {word: "distance", twoEnds: true, check: checkDistance, define: defineDistance, position: spanOf},
	Spring:    {word: "spring", twoEnds: true, define: defineSpring, position: spanOf},
	Slider:    {word: "slider", define: defineSlider, position: travelOf, motorUnit: 1},
	Fixed:     {word: "fixed", define: defineFixed, position: travelOf},
	Pulley:    {word: "pulley", twoEnds: true, check: checkPulley, define: definePulley, position: ropeOf},
}

// Words returns what files call the types.
func (JointType) Words() []string {
	words := make([]string, len(jointTypes))
	for i := range jointTypes {
		words[i] = jointTypes[i].word
	}
	return words
}

// TakesMotor reports whether a joint of this type can have one.
func (t JointType) TakesMotor() bool { return jointTypes[t].motorUnit != 0 }

// HasTwoEnds reports whether a joint of this type runs from its Anchor to its ToAnchor. The others have an Axis.
func (t JointType) HasTwoEnds() bool { return jointTypes[t].twoEnds }

func checkHinge(j *Joint) error {
	if limits := j.Limits.Or([2]float32{}); limits[0] < -180 || limits[1] > 180 {
		return errors.New(`a hinge's "limits" lie within ±180°`)
	}
	return nil
}

func defineHinge(j *Joint, _ [2]geom.Vec3) physics.JointDef {
	return physics.JointDef{
		Kind:     physics.Hinge,
		Limited:  j.Limits.Set,
		Min:      j.Limits.Value[0] * geom.Degree,
		Max:      j.Limits.Value[1] * geom.Degree,
		Friction: j.Friction,
	}
}

func defineCharacter(j *Joint, _ [2]geom.Vec3) physics.JointDef {
	return physics.JointDef{
		Kind:     physics.Character,
		Limited:  j.Twist.Set,
		Min:      j.Twist.Value[0] * geom.Degree,
		Max:      j.Twist.Value[1] * geom.Degree,
		Swing:    j.Swing.Or(360) * geom.Degree,
		Friction: j.Friction,
	}
}

func checkDistance(j *Joint) error {
	if j.Limits.Or([2]float32{})[0] < 0 {
		return errors.New(`a distance's "limits" cannot be negative`)
	}
	return nil
}

func defineDistance(j *Joint, ends [2]geom.Vec3) physics.JointDef {
	span := ends[0].Distance(ends[1])
	limits := j.Limits.Or([2]float32{span, span})
	return physics.JointDef{Kind: physics.Distance, Min: limits[0], Max: limits[1]}
}

func defineSpring(j *Joint, ends [2]geom.Vec3) physics.JointDef {
	length := j.Length.Or(ends[0].Distance(ends[1]))
	return physics.JointDef{Kind: physics.Spring, Length: length, Frequency: j.Frequency, Damping: j.Damping}
}

func defineSlider(j *Joint, _ [2]geom.Vec3) physics.JointDef {
	return physics.JointDef{
		Kind: physics.Slider, Limited: j.Limits.Set, Min: j.Limits.Value[0], Max: j.Limits.Value[1],
		Friction: j.Friction,
	}
}

func defineFixed(*Joint, [2]geom.Vec3) physics.JointDef { return physics.JointDef{Kind: physics.Fixed} }

func checkPulley(j *Joint) error {
	if !j.Over[1].Set {
		return errors.New(`a pulley needs "over": the two points that its ropes run to, as [[x, y, z], [x, y, z]]`)
	}
	return cmp.Or(CheckPosition(j.Over[0].Value), CheckPosition(j.Over[1].Value))
}

func definePulley(j *Joint, ends [2]geom.Vec3) physics.JointDef {
	own := j.startOfTo.Apply(ends[0]).Distance(j.Over[0].Value)
	other := j.startOfTo.Apply(ends[1]).Distance(j.Over[1].Value)
	return physics.JointDef{
		Kind: physics.Pulley, OverB: j.Over[0].Value, OverA: j.Over[1].Value,
		Ratio: j.Ratio, Max: own + float32(j.Ratio*other),
	}
}

// The physics counts a hinge's whole turns, as it steps. The rest follows from the poses, and so holds at tick 0 too.

func turnOf(s *physics.JointState) float32 {
	counted := s.Position
	return (counted + geom.WrapAngle(float32(twistOf(s)*geom.Degree)-counted)) / geom.Degree
}

func twistOf(s *physics.JointState) float32 {
	turn := s.FrameA.Orientation.Inverse().Mul(s.FrameB.Orientation)
	return geom.WrapAngle(2*geom.Atan2(turn.X, turn.W)) / geom.Degree
}

func travelOf(s *physics.JointState) float32 { return s.FrameA.Unapply(s.FrameB.Position).X }
func spanOf(s *physics.JointState) float32   { return s.FrameA.Position.Distance(s.FrameB.Position) }
func ropeOf(s *physics.JointState) float32   { return s.OverB.Distance(s.FrameB.Position) }
