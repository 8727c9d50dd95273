package gltf

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const rigidBodies = "KHR_physics_rigid_bodies"

// physicsOmitter notes what is not read of KHR_physics_rigid_bodies, for one node at a time.
type physicsOmitter struct {
	*loader
	index        int  // the node's, in the file
	dynamic      bool // it is, or is part of, a body that forces move
	hasDynamic   bool // some node is. If not, joints and the like have nothing of the file's to act on.
	placeInScene mgl32.Mat4
}

func (l *loader) omitPhysics(shown []int) {
	nodes := l.model.Nodes
	if !slices.ContainsFunc(shown, func(i int) bool { return l.doc.Nodes[i].Extensions.Physics != nodePhysics{} }) {
		return
	}
	dynamic, animated := make([]bool, len(nodes)), make([]bool, len(nodes))
	for _, clip := range l.model.Clips {
		for _, c := range clip.channels {
			animated[c.node] = true
		}
	}
	for i, n := range nodes {
		if n.Parent != None {
			dynamic[i] = dynamic[n.Parent]
			animated[i] = animated[i] || animated[n.Parent]
		}
		if n.Motion != nil {
			dynamic[i] = !n.Motion.Kinematic
		}
	}
	hasDynamic, pose := slices.Contains(dynamic, true), l.model.NewPose()
	for _, index := range shown {
		place, source := l.placeOf[index], &l.doc.Nodes[index].Extensions.Physics
		o := physicsOmitter{l, index, dynamic[place], hasDynamic, pose.World[place]}
		o.joint(source.Joint, nodes[place].Joint)
		o.say(animated[place] && nodes[place].Colliders != nil, true,
			`an animation does not move a collider; use the "mover" component`)
		if m := source.Motion; m != nil {
			o.say(m.CenterOfMass != nil, o.dynamic, "centerOfMass is not read, so it is that of the colliders")
			o.say(m.InertiaDiagonal != nil || m.InertiaOrientation != nil, o.dynamic,
				`inertiaDiagonal and inertiaOrientation are not read; use a body's "inertia_box" or "upright"`)
		}
		o.collider(source.Collider, false)
		o.collider(source.Trigger, true)
	}
}

func (o physicsOmitter) say(applies, grave bool, cause string) {
	if applies {
		o.omit(grave, rigidBodies+": "+cause, "nodes[%d]", o.index)
	}
}

// joint takes one that has loaded, and what it was read as.
func (o physicsOmitter) joint(source *nodeJoint, read *Joint) {
	if source == nil || slices.Contains(o.faultyJoints, o.index) {
		return
	}
	if read == nil {
		o.say(true, o.hasDynamic,
			"a joint is not read unless its limits make it fixed, a hinge, a slider, a ball and socket or a distance")
		return
	}
	described := o.doc.Extensions.Physics.PhysicsJoints[source.Joint]
	for i, drive := range described.Drives {
		o.say(read.Drive != &described.Drives[i] && (drive.Stiffness > 0 || drive.Damping > 0), o.hasDynamic,
			"a drive is read only on the axis of a hinge or a slider")
	}
	for _, limit := range described.Limits {
		o.say(limit.Stiffness != nil, false, `a limit's stiffness is not read, so it is hard; use a "spring" joint`)
	}
	o.say(source.EnableCollision, false, "enableCollision is not read, so the joined bodies pass through each other")
}

// collider takes one that has loaded, so that its indices are good.
func (o physicsOmitter) collider(c *collider, isTrigger bool) {
	if c == nil || c.Geometry == nil {
		return
	}
	if c.PhysicsMaterial != nil {
		m := o.doc.Extensions.Physics.PhysicsMaterials[*c.PhysicsMaterial]
		o.say(m.StaticFriction != nil && *m.StaticFriction != or(m.DynamicFriction, defaultFriction), false,
			"staticFriction is not read, so dynamicFriction holds at rest too")
		o.say(m.FrictionCombine != nil, false, "frictionCombine is not read, so a pair's is the geometric mean")
		o.say(m.RestitutionCombine != nil && string(m.RestitutionCombine) != `"maximum"`, false,
			"restitutionCombine is not read, so a pair's is the greater")
	}
	if g := c.Geometry; g.Shape != nil {
		o.shape(o.doc.Extensions.Shapes.Shapes[*g.Shape])
	} else {
		o.say(!g.ConvexHull && (o.dynamic || isTrigger), false,
			"the mesh of a dynamic body or a trigger becomes its hull")
		o.mesh(g.Mesh, g.Node)
	}
}

func (o physicsOmitter) shape(s *shape) {
	o.say(o.doc.Nodes[o.index].isInstanced(), true, "a shape stands once, and not at each instance; give each a node")
	x, y, z := mgl32.Extract3DScale(o.placeInScene)
	uneven := max(x, y, z) > 1.01*min(x, y, z)
	o.say(uneven && (s.Type == "sphere" || s.Type == "capsule"), false,
		"a sphere or capsule stays round under its scale")
	o.say(s.Type == "plane" && (s.Plane.SizeX == 0 || s.Plane.SizeZ == 0), false,
		"a plane with no size ends 100 m from its middle; give it sizeX and sizeZ")
}

func (o physicsOmitter) mesh(mesh, index *int) {
	own, from := o.doc.Nodes[o.index], &node{}
	if mesh == nil {
		from = o.doc.Nodes[*index]
		mesh = from.Mesh
	}
	hasMesh := func(child int) bool { return o.doc.Nodes[child].Mesh != nil || o.doc.Nodes[child].Children != nil }
	o.say(slices.ContainsFunc(from.Children, hasMesh), true,
		"the children of a geometry's node are left out of it; give each a collider")
	weights := from.Weights
	if weights == nil {
		weights = o.model.Meshes[o.meshes[*mesh]].Weights
	}
	morphed := slices.ContainsFunc(weights, func(w float32) bool { return w != 0 })
	changed := morphed || from.Skin != nil || from.isInstanced()
	o.say(changed && *cmp.Or(own.Mesh, new(None)) != *mesh, true,
		"a geometry that is not the node's own mesh is read without its skin, weights and instances; apply them to it")
}
