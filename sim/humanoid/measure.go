package humanoid

import (
	"errors"

	"tumbledown/sim/geom"
)

// stand finds the turn, scale and shift that stand the model on the origin, facing -Z.
func (r *Rig) stand(o *Options) error {
	at := func(b Bone) geom.Vec3 { return r.Nodes[r.Joints[b]].Place.Offset }
	seat := at(UpperLegL).Lerp(at(UpperLegR), 0.5)
	low, high := seat.Y, seat.Y
	for _, v := range r.Skin {
		low = geom.Min(low, v.Position.Y)
		high = geom.Max(high, v.Position.Y)
	}
	r.Stature = high - low
	spine := at(Head).Sub(seat)
	upright := spine.Y > spine.Flat().Length() && seat.Y-low > r.Stature/100 && spine.Length() < r.Stature
	if !upright || r.Stature < 1e-6 || r.Stature > 1e6 {
		return errors.New("the model does not stand upright on two legs, with +Y up")
	}
	r.Facing = o.Facing
	if !o.Faces {
		right := at(UpperArmR).Sub(at(UpperArmL)).Add(at(UpperLegR).Sub(at(UpperLegL)))
		yaw, _ := geom.YawPitch(geom.Up(1).Cross(right))
		const quarter = geom.Pi / 2 // A model is built along an axis, even if it stands at ease.
		r.Facing = float32(float32(geom.Round(yaw/quarter)) * quarter)
	}
	r.Scene.Linear = geom.AxisAngle(geom.Up(1), -r.Facing).Matrix().Scale(o.Height / r.Stature)
	r.Scene.Offset = r.Scene.Linear.Apply(geom.V(seat.X, low, seat.Z)).Neg()
	for _, joint := range r.Joints {
		if joint != None && !(r.Scene.Apply(r.Nodes[joint].Place.Offset).Length() < 4*o.Height) {
			return errors.New("the model's joints are far from its skin")
		}
	}
	return nil
}

func (r *Rig) measureLimbs() {
	for b, joint := range r.Joints {
		r.Rest[b] = geom.At(geom.Vec3{})
		if joint != None {
			r.Rest[b].Position = r.Scene.Apply(r.Nodes[joint].Place.Offset)
		}
	}
	// Some rigs have no hips but a root on the floor.
	if seat := r.Rest[UpperLegL].Position.Lerp(r.Rest[UpperLegR].Position, 0.5); r.Rest[Hips].Position.Y < seat.Y {
		r.Rest[Hips].Position = seat
	}
	if r.Joints[Chest] == None {
		r.Rest[Chest].Position = r.Rest[Hips].Position.Lerp(r.Rest[Head].Position, 0.3)
	}
	for b := range UpperArmL {
		r.Skeleton[b] = r.Rest[b].Position
	}
	for _, limb := range Limbs {
		r.layOut(limb)
	}
	var found [Bones]bool
	for _, v := range r.Skin {
		b := r.BoneOf[v.Joint]
		point := r.Rest[b].Unapply(r.Scene.Apply(v.Position))
		if !found[b] {
			r.Bounds[b] = geom.Box{Min: point, Max: point}
			found[b] = true
		}
		r.Bounds[b] = r.Bounds[b].Include(point)
	}
}

// layOut places the three bones of an arm or a leg. A joint that the model lacks is put where it would be.
func (r *Rig) layOut(limb Bone) {
	const shortest = 0.02 // m
	rest := r.Rest[limb : limb+3]
	if r.Joints[limb+2] == None {
		rest[2].Position = r.tipOf(limb)
	}
	if r.Joints[limb+1] == None {
		rest[1].Position = rest[0].Position.Lerp(rest[2].Position, 0.5)
	}
	r.Skeleton[limb] = rest[0].Position
	for i := range Bone(2) {
		way := rest[i+1].Position.Sub(rest[i].Position)
		rest[i].Orientation = Pointing(way)
		r.Skeleton[limb+i+1] = r.Skeleton[limb+i].Sub(geom.Up(geom.Max(way.Length(), shortest)))
	}
	if limb < UpperLegL { // A hand goes on as its arm does, but a foot stays flat.
		rest[2].Orientation = rest[1].Orientation
	}
}

// tipOf guesses a wrist or an ankle: most of the way to the end of the limb's skin.
func (r *Rig) tipOf(limb Bone) geom.Vec3 {
	const share = 0.85
	last := limb + 1
	if r.Joints[last] == None {
		last = limb
	}
	from := r.Rest[last].Position
	if limb >= UpperLegL {
		return from.Lerp(from.Flat(), share)
	}
	var sum geom.Vec3
	var reach float32
	for _, v := range r.Skin {
		if r.BoneOf[v.Joint] == last {
			way := r.Scene.Apply(v.Position).Sub(from)
			sum = sum.Add(way)
			reach = geom.Max(reach, way.Length())
		}
	}
	return from.AddScaled(sum.Unit().Scale(reach), share)
}

// Pointing returns the least turn that takes a bone which hangs straight down to a direction.
func Pointing(way geom.Vec3) geom.Quat {
	way = way.Unit()
	if way.Y > 0.9999 {
		return geom.Quat{Z: 1}
	}
	return geom.Quat{X: -way.Z, Z: way.X, W: 1 - way.Y}.Unit()
}
