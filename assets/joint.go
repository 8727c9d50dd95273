package assets

import (
	"cmp"
	"sync"

	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
)

type impliedJoint struct {
	Type     gltf.JointType `json:"type"`
	To       string         `json:"to,omitempty"`
	Anchor   [3]float32     `json:"anchor"`
	ToAnchor [3]float32     `json:"to_anchor"`
	Axis     [3]float32     `json:"axis"`
	Limits   *[2]float32    `json:"limits,omitempty"`
	Twist    *[2]float32    `json:"twist,omitempty"`
	Swing    *float32       `json:"swing,omitempty"`
	Motor    *impliedMotor  `json:"motor,omitempty"`
}

type impliedMotor struct {
	Speed  float32  `json:"speed"`
	Force  float32  `json:"force"`
	Target *float32 `json:"target,omitempty"`
}

func implyJoints(all []implied, scene *level.Scene, m *gltf.Model, places []geom.Affine) {
	names := sync.OnceValue(scene.NodeNames)
	for i, node := range m.Nodes {
		if node.Joint != nil {
			implyJoint(all, m, i, places, names())
		}
	}
}

// implyJoint gives a node's joint to one of the two bodies. A file's joint is between two nodes' frames, and a level's
// counts from how the bodies stand at the start.
func implyJoint(all []implied, m *gltf.Model, index int, places []geom.Affine, names []string) {
	source := m.Nodes[index].Joint
	own, other, sense := source.Connected, index, float32(1)
	if !moves(m, holderOf(m, own)) {
		own, other, sense = other, own, -1
	}
	body, to := holderOf(m, own), holderOf(m, other)
	if !moves(m, body) || body == to {
		return
	}
	if to == gltf.None && source.Type == gltf.Distance { // Its far end must go wherever the prefab is placed.
		to = other
	}
	if to != gltf.None && all[to].Body == nil && !all[to].collides() {
		all[to].Body = &impliedBody{Kinematic: true}
	}
	frame, connected := poseOf(places[index]), poseOf(places[source.Connected])
	axes := geom.Diagonal(geom.V(1, 1, 1))
	axis := [...]geom.Vec3{axes.X, axes.Y, axes.Z}[source.Axis]
	j := impliedJoint{
		Type:   source.Type,
		Anchor: within(places[body], places[own].Offset.Sub(places[body].Offset)),
		Axis:   within(places[body], frame.Orientation.Rotate(axis).Scale(sense)),
	}
	if to != gltf.None {
		j.To = names[to]
		j.ToAnchor = within(places[to], places[other].Offset.Sub(places[to].Offset))
	}
	j.setTravel(source, frame.Relative(connected), axis)
	all[body].Joints = append(all[body].Joints, j)
}

// setTravel gives the limits and the motor, from where the connected frame starts in the joint's.
func (j *impliedJoint) setTravel(source *gltf.Joint, start geom.Pose, axis geom.Vec3) {
	const farthest = 10_000 // m
	angle := geom.WrapAngle(2 * geom.Atan2(start.Orientation.Vector().Dot(axis), start.Orientation.W))
	switch source.Type {
	case gltf.Hinge:
		j.Limits = limitsOf(source.Range, angle, 1/geom.Degree, 180)
		j.Motor = motorOf(source.Drive, angle, 1/geom.Degree)
	case gltf.Slider:
		j.Limits = limitsOf(source.Range, start.Position.Dot(axis), 1, farthest)
		j.Motor = motorOf(source.Drive, start.Position.Dot(axis), 1)
	case gltf.Character:
		j.Twist = limitsOf(source.Range, angle, 1/geom.Degree, 180)
		if source.Swing != nil && *source.Swing < geom.Pi {
			j.Swing = new(geom.Clamp(*source.Swing/geom.Degree, 0, 180))
		}
	case gltf.Distance:
		j.Limits = limitsOf(source.Range, 0, 1, farthest)
		j.Limits[0] = geom.Max(j.Limits[0], 0)
	case gltf.Fixed:
	}
}

func limitsOf(r gltf.Range, start, unit, most float32) *[2]float32 {
	if r == (gltf.Range{}) {
		return nil
	}
	limits := [2]float32{-most, most}
	for i, end := range [...]*float32{r.Min, r.Max} {
		if end != nil {
			limits[i] = geom.Clamp(float32((*end-start)*unit), -most, most)
		}
	}
	return &limits
}

// motorOf makes a drive's spring a servo. Its speed is that of the spring, a metre or a radian from its target.
func motorOf(drive *gltf.Drive, start, unit float32) *impliedMotor {
	const strongest, furthest = 1e6, 36_000
	if drive == nil {
		return nil
	}
	motor, force := &impliedMotor{Speed: drive.VelocityTarget * unit}, float32(strongest)
	if drive.Stiffness > 0 {
		motor.Target = new(geom.Clamp(float32((drive.PositionTarget-start)*unit), -furthest, furthest))
		motor.Speed = cmp.Or(motor.Speed, geom.Clamp(drive.Stiffness/geom.Max(drive.Damping, 1e-6), 0.5, 5)*unit)
	}
	if drive.Mode == "force" && (drive.Stiffness > 0 || drive.VelocityTarget == 0) {
		force = cmp.Or(drive.Stiffness, drive.Damping)
	}
	motor.Force = geom.Clamp(*cmp.Or(drive.MaxForce, &force), 0, strongest)
	return motor
}

// holderOf returns the node whose body a node is part of: the nearest at or above it with a motion, or else with a
// collider, or else none.
func holderOf(m *gltf.Model, index int) int {
	static := gltf.None
	for ; index != gltf.None; index = m.Nodes[index].Parent {
		node := &m.Nodes[index]
		if node.Motion != nil {
			return index
		}
		if static == gltf.None && node.Colliders != nil {
			static = index
		}
	}
	return static
}

func moves(m *gltf.Model, index int) bool { return index != gltf.None && m.Nodes[index].Motion != nil }

func poseOf(place geom.Affine) geom.Pose {
	return geom.Pose{Position: place.Offset, Orientation: place.Linear.Rotation()}
}

// within takes a vector of the scene into a node's space, before its scale.
func within(place geom.Affine, v geom.Vec3) [3]float32 {
	along := func(axis geom.Vec3) float32 { return v.Dot(axis) / geom.Max(axis.LengthSq(), 1e-12) }
	return [3]float32{along(place.Linear.X), along(place.Linear.Y), along(place.Linear.Z)}
}
