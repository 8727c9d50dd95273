package skin

import (
	"tumbledown/app/present/figure"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
)

// mostStretch is the share by which a skinned arm grows, at the most, to reach what it holds.
const mostStretch = 0.7

// mix lays the clips over a figure's own pose, and then the look and the reach over both.
func (s *Skin) mix(f *figure.Figure, played *[figure.Bones]geom.Pose, act Act) {
	pose, stance := &f.Pose, f.Stance()
	if s.share > 0 {
		clips := s.steer(f, played)
		pose.Hips = pose.Hips.Lerp(stance.Apply(clips.Hips), s.share)
		clips.Turns[figure.Hips] = stance.Orientation.Mul(clips.Turns[figure.Hips])
		for b := range figure.Bones {
			pose.Turns[b] = pose.Turns[b].Lerp(clips.Turns[b], s.share)
			pose.Stretch[b] *= 1 - s.share
		}
	}
	if s.Rig.Jaw == humanoid.None { // With no mouth to open, it nods as it talks.
		pose.Turns[figure.Head] = pose.Turns[figure.Head].Mul(geom.Euler(geom.V(0.22*act.Speech, 0, 0)))
	}
	places := s.place(pose, played)
	if hold := f.Hold(); hold > 0 {
		for side, arm := range figure.Arms {
			s.reach(f, arm, places[figure.Chest].Orientation.Unrotate(f.Grip(side).Sub(places[arm].Position)), hold)
		}
		places = s.place(pose, played)
	}
	if point, target := f.Point(); point > 0 {
		arm := figure.UpperArmR
		way := places[figure.Chest].Orientation.Unrotate(target.Sub(places[arm].Position))
		s.reach(f, arm, way.Unit().Scale(1.1*f.Length(arm)), point)
		places = s.place(pose, played)
	}
	for _, limb := range humanoid.Limbs {
		s.straighten(limb, &places, pose)
	}
	f.Places = places
}

// steer returns the pose that the clips make, with the hips turned to the way and the head to the look.
func (s *Skin) steer(f *figure.Figure, played *[figure.Bones]geom.Pose) (pose figure.Pose) {
	var turns [figure.Bones]geom.Quat // in the figure's space
	twist := f.Twist() * (1 - f.BlowWeight())
	for b := range figure.Bones {
		by := geom.V(0, twist, 0)
		switch {
		case b == figure.Head:
			by = geom.V(0.65*f.Pitch(), 0, 0)
		case b != figure.Hips && b < figure.UpperLegL:
			by = geom.V(0.2*f.Pitch()-0.9*f.Squat()+f.Brace(), 0.3*twist, 0)
		}
		turns[b] = geom.Euler(by).Mul(played[b].Orientation)
		pose.Turns[b] = turns[humanoid.Parents[b]].Inverse().Mul(turns[b])
	}
	pose.Turns[figure.Hips] = turns[figure.Hips]
	pose.Hips = played[figure.Hips].Position.Sub(s.drift)
	return pose
}

// place is [figure.Skeleton.Place] with each joint as far from the last as the clips have it.
func (s *Skin) place(pose *figure.Pose, played *[figure.Bones]geom.Pose) (places [figure.Bones]geom.Pose) {
	places[figure.Hips] = geom.Pose{Position: pose.Hips, Orientation: pose.Turns[figure.Hips]}
	for b := figure.Chest; b < figure.Bones; b++ {
		parent := humanoid.Parents[b]
		offset := played[parent].Unapply(played[b].Position).Mul(geom.V(1, 1+pose.Stretch[parent], 1))
		places[b] = places[parent].Mul(geom.Pose{Position: offset, Orientation: pose.Turns[b]})
	}
	return places
}

// reach takes a hand a share of the way to a grip, which is from its shoulder and in the space of the chest.
func (s *Skin) reach(f *figure.Figure, arm figure.Bone, way geom.Vec3, share float32) {
	flare := float32(0.8)
	if arm == figure.UpperArmL {
		flare = -flare
	}
	var reaching figure.Pose
	reaching.Turns[arm+2] = geom.NoTurn()
	f.Bend(&reaching, arm, figure.Reach{Way: way, Flare: flare, Slack: 0.05, Elastic: mostStretch})
	for b := arm; b <= arm+2; b++ {
		f.Pose.Turns[b] = f.Pose.Turns[b].Lerp(reaching.Turns[b], share)
		f.Pose.Stretch[b] = min(geom.Lerp(f.Pose.Stretch[b], reaching.Stretch[b], share), mostStretch)
	}
}

// straighten points a limb that has no elbow or knee at where its hand or foot was to be.
func (s *Skin) straighten(limb figure.Bone, places *[figure.Bones]geom.Pose, pose *figure.Pose) {
	if s.Rig.Joints[limb+1] != humanoid.None {
		return
	}
	upper := &places[limb]
	upper.Orientation = upper.Orientation.Mul(humanoid.Pointing(upper.Unapply(places[limb+2].Position)))
	for b := limb + 1; b <= limb+2; b++ {
		offset := s.Rig.Skeleton[b].Sub(s.Rig.Skeleton[limb]).Scale(1 + pose.Stretch[limb])
		places[b] = upper.Mul(geom.At(offset))
	}
}
