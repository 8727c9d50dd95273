package ragdoll

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/world"
)

// thinnest is the least radius of a limb, in metres.
const thinnest = 0.03

// fit moves and shapes the limbs of a new ragdoll to the bones of a rig, which may be nil. Their masses and joints stay
// the prefab's, but a joint that the rig lacks is made stiff.
func fit(f *world.Frame, made []ecs.Entity, rig *humanoid.Rig) {
	if rig == nil {
		return
	}
	for _, e := range made[1:] {
		node, collider := world.Nodes.Get(f, e), world.Colliders.Get(f, e)
		index := slices.Index(humanoid.BoneNames[:], f.Library().String(node.Name.Node))
		if index < 0 || humanoid.Bone(index).IsTip() || collider == nil {
			continue
		}
		b := humanoid.Bone(index)
		node.Local = f.Pose(node.Parent).Relative(f.Pose(made[0]).Mul(startOf(rig, b)))
		node.Scale = geom.V(1, 1, 1)
		shape(collider, rig, b)
		if joints := world.Joints.Of(f, e); rig.Joints[b] == humanoid.None && len(joints) > 0 {
			stiffen(&joints[0])
		}
	}
}

// startOf returns how a limb stands as the character falls.
// Its arms are out, since many a body is wider than its shoulders.
func startOf(rig *humanoid.Rig, b humanoid.Bone) geom.Pose {
	if b < humanoid.UpperArmL || b > humanoid.HandR {
		return geom.At(rig.Skeleton[b])
	}
	shoulder, way := rig.Skeleton[humanoid.UpperArmR], geom.V(1.5, -1, 0)
	if b < humanoid.UpperArmR {
		shoulder, way = rig.Skeleton[humanoid.UpperArmL], geom.V(-1.5, -1, 0)
	}
	return geom.Pose{Position: shoulder,
		Orientation: humanoid.Pointing(way)}.Mul(geom.At(rig.Skeleton[b].Sub(shoulder)))
}

func shape(c *world.Collider, rig *humanoid.Rig, b humanoid.Bone) {
	bounds := rig.Bounds[b]
	c.Rotation = geom.Vec3{}
	switch b {
	case humanoid.Head:
		c.Shape = world.Sphere
		c.Radius = geom.Max(bounds.Size().Dot(geom.V(1, 1, 1))/6, thinnest)
		c.Offset = bounds.Center()
	case humanoid.Hips, humanoid.Chest:
		bounds = trunk(rig, b)
		c.Shape = world.Box
		c.Size = bounds.Size()
		c.Offset = bounds.Center()
	default:
		length := rig.Skeleton[b].Y - rig.Skeleton[b+1].Y
		if rig.Joints[b] == humanoid.None {
			bounds = rig.Bounds[b-1]
		}
		switch b { // The last piece takes in the hand or the foot.
		case humanoid.LowerLegL, humanoid.LowerLegR:
			length = geom.Max(length, rig.Skeleton[b].Y)
		case humanoid.LowerArmL, humanoid.LowerArmR:
			length = float32(1.35 * length)
		}
		// It must not start inside its twin, or be rounder than a ball.
		widest := geom.Min(0.5*length, 0.95*geom.Abs(rig.Skeleton[b].X))
		c.Shape = world.Capsule
		c.Radius = geom.Max(geom.Min(0.45*geom.Min(bounds.Size().X, bounds.Size().Z), widest), thinnest)
		c.Height = geom.Max(length, 2.02*c.Radius)
		c.Offset = geom.Up(-length / 2)
	}
}

// trunk returns the box of the hips or the chest: a little inside its skin, and clear of the limbs below it.
func trunk(rig *humanoid.Rig, b humanoid.Bone) geom.Box {
	const snug = 0.8
	thigh, knee := rig.Skeleton[humanoid.UpperLegR], rig.Skeleton[humanoid.LowerLegR]
	bottom, top := thigh.Lerp(knee, 0.5).Y, rig.Skeleton[humanoid.Chest].Y
	if b == humanoid.Chest {
		bottom, top = geom.Max(top, thigh.Y+thinnest), rig.Skeleton[humanoid.Head].Y
	}
	bounds := rig.Bounds[b]
	half := bounds.Size().Scale(snug / 2).Max(geom.V(geom.Abs(thigh.X), 0, geom.Abs(thigh.X))).Max(geom.V(thinnest,
		0, thinnest))
	box := geom.Box{Min: bounds.Center().Sub(half), Max: bounds.Center().Add(half)}
	box.Min.Y = bottom - rig.Skeleton[b].Y
	box.Max.Y = geom.Max(top-rig.Skeleton[b].Y, box.Min.Y+2*thinnest)
	return box
}

func stiffen(j *world.Joint) {
	j.Limits.Value = [2]float32{}
	j.Swing.Value = 0
	j.Twist.Value = [2]float32{}
}
