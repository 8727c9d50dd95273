package feature

import (
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// jointPresenter is for the physics' own joints and conveyors, which have no folder in sim/feature.
var jointPresenter = present.Presenter{
	Update: runBelts,
	Sound: func(v *present.View) {
		playHinges(v)
		playMotors(v)
	},
	Event: func(v *present.View, event *world.Event) {
		if event.Kind == world.JointBroken {
			v.Emit(snapSparks, event.Position, up, 1)
			v.PlayAt(snapCue, event.Entity, event.Position)
		}
	},
	Draw: drawPulleys,
}

var (
	snapSparks = []particle.Spray{particle.Sparks(16, 4), particle.Puffs(4, 1.5, 0.08)}
	snapCue    = &present.Cue{Clips: clips("snap"), Level: 0.8, Range: 40, Vary: 2, Rest: 0.2}
)

// runBelts slides the part "belt" of each conveyor's model, whose pattern repeats every half metre.
func runBelts(v *present.View) {
	const pitch = 0.5 // m
	for e, collider := range world.Colliders.All(v.Frame) {
		if collider.SurfaceVelocity == (geom.Vec3{}) || !v.Near(v.Pose(e).Position) {
			continue
		}
		scale := world.Nodes.Get(v.Frame, e).Scale.Abs()
		velocity := collider.SurfaceVelocity.Mul(geom.V(1/scale.X, 1/scale.Y, 1/scale.Z))
		run := present.State[belt](v, e)
		run.slats += velocity.Length() * v.Played / pitch
		run.slats -= geom.Floor(run.slats)
		style := v.Restyle(e)
		style.Moved = append(style.Moved,
			present.MovedPart{Node: "belt", Pose: geom.At(velocity.Unit().Scale((run.slats - 0.5) * pitch))})
	}
}

type belt struct{ slats float32 }

func drawPulleys(s *present.Scene) {
	for e, joint := range world.Joints.All(s.Frame) {
		if joint.Type.Value != world.Pulley {
			continue
		}
		if own, other, holds := joint.Ends(s.Frame, e); holds {
			path := [...]geom.Vec3{
				s.Pose(e).Apply(own), joint.Over[0].Value, joint.Over[1].Value, s.Pose(joint.To).Apply(other),
			}
			for i := range len(path) - 1 {
				s.Ropes = append(s.Ropes, present.Rope{From: path[i], To: path[i+1], Radius: 0.035})
			}
		}
	}
}

// playMotors has each motor ratchet while it keeps up its speed.
func playMotors(v *present.View) {
	f := v.Frame
	for _, body := range f.Awake() {
		for _, joint := range world.Joints.Of(f, f.Owner(body)) {
			if !joint.Motor.Set || joint.Motor.Value.Speed == 0 {
				continue
			}
			speed := f.Physics.Velocity(body).Length()
			if joint.Type.Value == world.Hinge {
				speed = f.Physics.AngularVelocity(body).Length() / geom.Degree
			}
			if share := min(speed/geom.Abs(joint.Motor.Value.Speed), 1); share > 0.1 {
				v.PlayLoop(present.Loop{
					Clip: "builtin:winch", Entity: f.Owner(body), Level: 0.4 * share, Speed: 0.7 + 0.3*share, Range: 25,
				})
			}
		}
	}
}

// playHinges has whatever swings on a hinge creak as fast as it turns.
func playHinges(v *present.View) {
	const slowest, fastest = 0.15, 2.5 // radians a second
	f := v.Frame
	isHinge := func(j world.Joint) bool { return j.Type.Value == world.Hinge }
	for _, body := range f.Awake() {
		e, spin := f.Owner(body), min((f.Physics.AngularVelocity(body).Length()-slowest)/(fastest-slowest), 1)
		if spin > 0 && slices.ContainsFunc(world.Joints.Of(f, e), isHinge) && !ragdoll.Limbs.Has(f, e) {
			v.PlayLoop(present.Loop{
				Clip: "builtin:hinge", Entity: e,
				Level: 0.5 * geom.Sqrt(spin), Speed: geom.Lerp(0.7, 1.25, spin), Range: 25,
			})
		}
	}
}
