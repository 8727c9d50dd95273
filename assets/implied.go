package assets

import (
	"cmp"
	"encoding/json"

	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// implied is the components that a node's glTF extensions stand for, in the words of a level.
// They end up in the frame, so their arithmetic is geom's.
type implied struct {
	Light    *impliedLight   `json:"light,omitempty"`
	Body     *impliedBody    `json:"body,omitempty"`
	Collider json.RawMessage `json:"collider,omitempty"` // an impliedCollider, or null
	Joints   []impliedJoint  `json:"joints,omitempty"`
}

func (c *implied) collides() bool { return c.Collider != nil && string(c.Collider) != "null" }

type impliedLight struct {
	Color      world.Color `json:"color"`
	Intensity  float32     `json:"intensity"`
	Range      float32     `json:"range"`
	Direction  [3]float32  `json:"direction"`
	InnerAngle float32     `json:"inner_angle"`
	OuterAngle float32     `json:"outer_angle"`
}

type impliedBody struct {
	Mass            float32    `json:"mass,omitzero"`
	Kinematic       bool       `json:"kinematic"`
	Velocity        [3]float32 `json:"velocity"`
	AngularVelocity [3]float32 `json:"angular_velocity"`
	GravityScale    float32    `json:"gravity_scale"`
}

// implyComponents turns the lights, bodies, colliders and joints of a model into components.
func implyComponents(scene *level.Scene, m *gltf.Model, places []geom.Affine) {
	// A mesh that has colliders below it is not one itself.
	collidesBelow := make([]bool, len(m.Nodes))
	for i := len(m.Nodes) - 1; i >= 0; i-- {
		if node := &m.Nodes[i]; node.Parent != gltf.None {
			collidesBelow[node.Parent] = collidesBelow[node.Parent] || collidesBelow[i] || node.Colliders != nil
		}
	}
	dynamic, exposure := make([]bool, len(m.Nodes)), exposureOf(m)
	all := make([]implied, len(m.Nodes))
	for i, node := range m.Nodes {
		c := &all[i]
		if light := node.Light; light != nil && light.Type == gltf.Directional {
			scene.Sun = cmp.Or(scene.Sun, exposure.sun(light, places[i]))
		} else if light != nil {
			c.Light = exposure.lamp(light)
		}
		if node.Motion != nil {
			c.Body = bodyOf(node.Motion, places[i])
			dynamic[i] = !node.Motion.Kinematic
		} else if node.Parent != gltf.None {
			dynamic[i] = dynamic[node.Parent]
		}
		c.Collider = implyColliders(scene, m, i, dynamic[i])
		if c.Collider == nil && (node.Colliders != nil || collidesBelow[i] && node.Mesh != gltf.None) {
			c.Collider = json.RawMessage("null")
		}
	}
	implyJoints(all, scene, m, places)
	for i, c := range all {
		if c.Light != nil || c.Body != nil || c.Collider != nil {
			scene.Nodes[i].Implied = encode(&c)
		}
	}
}

// encode leaves nothing to parse, which the level refuses, if a number has overflowed.
func encode[T implied | impliedCollider](value *T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		return []byte{}
	}
	return text
}

func bodyOf(m *gltf.Motion, place geom.Affine) *impliedBody {
	inScene := func(v [3]float32, unit float32) [3]float32 {
		turned := place.Linear.Rotation().Rotate(vec(v)).Scale(unit)
		return [3]float32{turned.X, turned.Y, turned.Z}
	}
	return &impliedBody{
		m.Mass, m.Kinematic, inScene(m.Velocity, 1), inScene(m.AngularVelocity, 1/geom.Degree), m.GravityFactor,
	}
}
