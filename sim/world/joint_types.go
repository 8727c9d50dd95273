package world

import (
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
)

// jointType is all that sets one type of joint apart from the others.
type jointType struct {
	word    string
	twoEnds bool               // it has an anchor on each body, and not one that they share
	check   func(*Joint) error // of the keys that only this type reads; it may be nil
	// define gives its kind and limits. The span is the metres between its ends at the start.
	define func(j *Joint, span float32) physics.JointDef
}

var jointTypes = [...]jointType{
	Hinge:     {word: "hinge", check: checkHinge, define: defineHinge},
	Character: {word: "character", define: defineCharacter},
	Distance:  {word: "distance", twoEnds: true, check: checkDistance, define: defineDistance},
	Spring:    {word: "spring", twoEnds: true, define: defineSpring},
}

// Words returns what files call the types.
func (JointType) Words() []string {
	words := make([]string, len(jointTypes))
	for i := range jointTypes {
		words[i] = jointTypes[i].word
	}
	return words
}

// HasTwoEnds reports whether a joint of this type runs from its Anchor to its ToAnchor. The others have an Axis.
func (t JointType) HasTwoEnds() bool { return jointTypes[t].twoEnds }

func checkHinge(j *Joint) error {
	if limits := j.Limits.Or([2]float32{}); limits[0] < -180 || limits[1] > 180 {
		return errors.New(`a hinge's "limits" lie within ±180°`)
	}
	return nil
}

func defineHinge(j *Joint, _ float32) physics.JointDef {
	return physics.JointDef{
		Kind:     physics.Hinge,
		Limited:  j.Limits.Set,
		Min:      j.Limits.Value[0] * geom.Degree,
		Max:      j.Limits.Value[1] * geom.Degree,
		Friction: j.Friction,
	}
}

func defineCharacter(j *Joint, _ float32) physics.JointDef {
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

func defineDistance(j *Joint, span float32) physics.JointDef {
	limits := j.Limits.Or([2]float32{span, span})
	return physics.JointDef{Kind: physics.Distance, Min: limits[0], Max: limits[1]}
}

func defineSpring(j *Joint, span float32) physics.JointDef {
	return physics.JointDef{Kind: physics.Spring, Length: j.Length.Or(span), Frequency: j.Frequency, Damping: j.Damping}
}
