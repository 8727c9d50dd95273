package main

import (
	"cmp"
	"fmt"
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// A skeleton gives the joints of a standing character and the colliders of its ragdoll. Arms and legs
// are those of the right side.
type skeleton struct {
	hips, chest, head, upperArm, lowerArm, upperLeg, lowerLeg limb

	forearm, shin float64 // from the elbow down to the wrist, and from the knee to the ankle
	stature       float64 // the model's size over the ragdoll's
	mass          float64 // kg, of the ragdoll, if it is not a person's
}

type limb struct {
	joint    Vec
	collider string // the keys of its shape, about the joint
}

func boxLimb(joint, size Vec, rise float64) limb {
	return limb{joint, fmt.Sprintf(`"shape":"box","size":%s,"offset":[0,%g,0]`, list(size), rise)}
}

func ballLimb(joint Vec, radius, rise float64) limb {
	return limb{joint, fmt.Sprintf(`"shape":"sphere","radius":%g,"offset":[0,%g,0]`, radius, rise)}
}

// hangingLimb is a capsule that reaches from the heights top to bottom, measured from the joint.
func hangingLimb(joint Vec, radius, top, bottom float64) limb {
	return limb{
		joint, fmt.Sprintf(`"shape":"capsule","radius":%g,"height":%.4g,"offset":[0,%.4g,0]`,
			radius, top-bottom, (top+bottom)/2),
	}
}

var humanSkeleton = skeleton{
	hips:     boxLimb(Vec{0, 0.84, 0}, Vec{0.36, 0.2, 0.28}, 0),
	chest:    boxLimb(Vec{0, 0.96, 0}, Vec{0.4, 0.36, 0.32}, 0.19),
	head:     ballLimb(Vec{0, 1.36, 0}, 0.22, 0.22),
	upperArm: hangingLimb(Vec{0.29, 1.26, 0}, 0.075, 0.07, -0.27),
	lowerArm: hangingLimb(Vec{0.29, 1.01, 0}, 0.075, 0.03, -0.35),
	upperLeg: hangingLimb(Vec{0.115, 0.76, 0}, 0.095, 0.05, -0.36),
	lowerLeg: hangingLimb(Vec{0.115, 0.43, 0}, 0.095, 0.04, -0.43),
	forearm:  0.22, shin: 0.33, stature: 1,
}

var ogreSkeleton = skeleton{
	hips:     boxLimb(Vec{0, 0.64, 0}, Vec{0.56, 0.24, 0.48}, 0),
	chest:    boxLimb(Vec{0, 0.78, 0}, Vec{0.64, 0.6, 0.58}, 0.31),
	head:     ballLimb(Vec{0, 1.4, -0.06}, 0.23, 0.17),
	upperArm: hangingLimb(Vec{0.47, 1.27, 0}, 0.135, 0.13, -0.38),
	lowerArm: hangingLimb(Vec{0.53, 0.93, 0}, 0.15, 0.05, -0.53),
	upperLeg: hangingLimb(Vec{0.18, 0.56, 0}, 0.14, 0.08, -0.3),
	lowerLeg: hangingLimb(Vec{0.18, 0.31, 0}, 0.135, 0.06, -0.31),
	forearm:  0.27, shin: 0.21, stature: 1.35,
}

// A figure is a character's look: a shape about each joint. Arms and legs are those of the right side.
type figure struct {
	hips, chest, head, upperArm, lowerArm, hand, upperLeg, lowerLeg, foot Shape

	inLeft, inRight Shape  // what the hands hold, about the wrist
	face            []Node // placed from the head's joint
}

// A part is one of a character's eleven.
type part struct {
	limb
	name   string
	shape  Shape
	mass   float64 // kg
	joints string
}

// weigh returns a person's mass or joint friction, in proportion to the skeleton's mass.
func (s skeleton) weigh(persons float64) float64 {
	const person = 70 // kg
	return math.Round(persons*cmp.Or(s.mass, person)/person*1e5) / 1e5
}

func (s skeleton) parts(f figure) []part {
	socket := func(to string, axis Vec, swing, twist, friction float64) string {
		return fmt.Sprintf(`[{"type":"character","to":%q,"anchor":[0,0,0],"axis":%s,`+
			`"swing":%g,"twist":[%g,%g],"friction":%g}]`, to, list(axis), swing, -twist, twist, s.weigh(friction))
	}
	// A positive turn about +X swings a hanging limb forward.
	hinge := func(to string, low, high, friction float64) string {
		return fmt.Sprintf(`[{"type":"hinge","to":%q,"anchor":[0,0,0],"axis":[1,0,0],"limits":[%g,%g],"friction":%g}]`,
			to, low, high, s.weigh(friction))
	}
	parts := []part{
		{s.hips, "hips", f.hips, 12, ""},
		{s.chest, "chest", f.chest, 18, socket("hips", up, 30, 25, 5)},
		{s.head, "head", f.head, 6, socket("chest", up, 35, 50, 1.5)},
	}
	for _, side := range []string{"_l", "_r"} {
		for _, p := range []part{
			{s.upperArm, "upper_arm", f.upperArm, 3, socket("chest", down, 110, 45, 1)},
			{s.lowerArm, "lower_arm", f.lowerArm, 3, hinge("upper_arm"+side, 0, 130, 0.6)},
			{s.upperLeg, "upper_leg", f.upperLeg, 6.5, socket("hips", down, 65, 25, 2.5)},
			{s.lowerLeg, "lower_leg", f.lowerLeg, 4.5, hinge("upper_leg"+side, -125, 0, 1.2)},
		} {
			p.name += side
			if side == "_l" {
				p.joint[0] = -p.joint[0]
				p.shape = leftOf(p.name, p.shape)
			}
			parts = append(parts, p)
		}
	}
	return parts
}

// leftOf mirrors only what would look wrong otherwise, since a pair that shares its mesh is drawn in one call.
func leftOf(name string, right Shape) Shape {
	if name == "upper_arm_l" || name == "hand_l" {
		return right.Mirror()
	}
	return right
}

// feature returns a part of a face, with its origin at a pivot. That and the shape are about a skull's centre.
func feature(name string, skull, pivot Vec, shape Shape) Node {
	return Node{Name: name, Position: skull.Add(pivot), Shape: shape.At(pivot.Mul(-1).Elem())}
}

// cross is an eye that has been knocked silly. It looks toward -Z.
func cross(size float64) Shape {
	stroke := Limb(size/7, size/7, size).At(0, size/2, 0).Paint(matte, ink)
	return Join(stroke.Turn(0, 0, 45), stroke.Turn(0, 0, -45))
}

func (s skeleton) dress(f figure) (nodes []Node) {
	for _, p := range s.parts(f) {
		nodes = append(nodes, Node{Name: p.name, Position: p.joint, Shape: p.shape})
	}
	for _, tip := range []Node{
		{Name: "hand", Position: s.lowerArm.joint.Add(down.Mul(s.forearm)), Shape: f.hand},
		{Name: "foot", Position: s.lowerLeg.joint.Add(down.Mul(s.shin)), Shape: f.foot},
	} {
		left := Node{
			Name: tip.Name + "_l", Position: Vec{-tip.Position[0], tip.Position[1], tip.Position[2]},
			Shape: leftOf(tip.Name+"_l", tip.Shape),
		}
		if tip.Name == "hand" {
			left.Shape = Join(left.Shape, f.inLeft)
			tip.Shape = Join(tip.Shape, f.inRight)
		}
		tip.Name += "_r"
		nodes = append(nodes, left, tip)
	}
	for _, feature := range f.face {
		feature.Position = feature.Position.Add(s.head.joint)
		nodes = append(nodes, feature)
	}
	for i, n := range nodes {
		nodes[i].Position = rounded(n.Position.Mul(s.stature))
		nodes[i].Shape = n.Shape.Scale(s.stature, s.stature, s.stature)
	}
	return nodes
}

// limbs returns the bodies of a ragdoll.
func (s skeleton) limbs() (nodes []Node) {
	for _, p := range s.parts(figure{}) {
		components := fmt.Sprintf(`"limb":{},"grabbable":{},`+
			`"collider":{%s,"friction":0.6,"rolling_resistance":0.05,"material":"flesh"},`+
			`"body":{"mass":%g,"angular_drag":1.2,"linear_drag":0.05}`, p.collider, s.weigh(p.mass))
		if p.joints != "" {
			components += `,"joints":` + p.joints
		}
		nodes = append(nodes, Node{Name: p.name, Position: p.joint, Components: "{" + components + "}"})
	}
	return nodes
}

// refit returns the overrides that make the limbs of another skeleton's ragdoll fit this one.
func (s skeleton) refit() (nodes []Node) {
	for _, p := range s.parts(figure{}) {
		nodes = append(nodes, Node{Name: p.name, Position: p.joint, Components: `{"collider":{` + p.collider + `}}`})
	}
	return nodes
}

func characters() []Node {
	const abilities = `"controls":{},"stamina":{},"movement":{},"grabber":{},"attacker":{}`
	return []Node{
		{Name: "character", Components: `{
			"collider":{"shape":"capsule","radius":0.35,"height":1.8,"offset":[0,0.9,0],
				"friction":0,"material":"flesh"},
			"body":{"mass":70,"upright":true},"ground_tracker":{},"ragdollable":{}}`},
		{Name: "dummy", Base: "character", Components: `{` + abilities + `}`, Children: humanSkeleton.dress(dummy())},
		{
			Name: "player", Base: "character", Components: `{` + abilities + `,"player":{}}`,
			Children: humanSkeleton.dress(adventurer()),
		},
		{
			Name: "enemy", Base: "character", Children: ogreSkeleton.dress(ogre()),
			Components: `{"enemy":{},"agent":{},"grabber":{},"ground_tracker":{"config":"enemy_ground"},` +
				`"ragdollable":{"config":"enemy_ragdoll"}}`,
		},
		{Name: "ragdoll", Components: `{"ragdoll":{}}`, Children: humanSkeleton.limbs()},
		{Name: "player_ragdoll", Base: "ragdoll"},
		{Name: "enemy_ragdoll", Base: "ragdoll", Children: ogreSkeleton.refit()},
		{Name: "spawn", Components: `{"spawn_point":{}}`},
	}
}
