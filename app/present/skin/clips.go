package skin

import (
	"tumbledown/app/present/figure"
	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
)

// playback is which clips play, and how far they have got.
type playback struct {
	Weights [humanoid.States]float32 // how much each state counts, whether or not it has a clip

	layers  []gltf.Layer
	share   float32   // of the pose that those make; the figure makes the rest
	drift   geom.Vec3 // how far they have carried the hips off, as a clip that was not made in place does
	travel  [humanoid.States]geom.Vec3
	phase   float32 // of a stride, which walking and running share so that their steps agree
	reverse float32 // from 0 going ahead to 1 backing
	landed  [2]bool
}

// Landed reports whether a foot came down in the last update. It is not known while the figure does the walking.
func (p *playback) Landed(side int) (landed, known bool) { return p.landed[side], p.share > 0.5 }

// measureTravel finds how far each stride's clip moves the hips from its start to its end.
func (s *Skin) measureTravel() {
	for _, state := range [...]humanoid.State{humanoid.Walk, humanoid.Run, humanoid.Backward} {
		if clip := s.Rig.ClipOf[state]; clip != humanoid.None {
			hipsAt := func(seconds float32) geom.Vec3 {
				s.Blend([]gltf.Layer{{Clip: clip, Seconds: seconds, Weight: 1}})
				return s.bonesAsPlayed()[figure.Hips].Position
			}
			s.travel[state] = hipsAt(s.Model.Clips[clip].Duration).Sub(hipsAt(0)).Flat()
		}
	}
}

// standIns has the states whose clip does for one that has none, the best first.
var standIns = [humanoid.States][]humanoid.State{
	humanoid.Walk: {humanoid.Run}, humanoid.Run: {humanoid.Walk},
	humanoid.Jump: {humanoid.Fall}, humanoid.Fall: {humanoid.Jump},
}

func (s *Skin) playedFor(state humanoid.State) (humanoid.State, bool) {
	if s.Rig.ClipOf[state] != humanoid.None {
		return state, true
	}
	for _, other := range standIns[state] {
		if s.Rig.ClipOf[other] != humanoid.None {
			return other, true
		}
	}
	return state, false
}

func (s *Skin) play(f *figure.Figure, act Act) {
	s.weigh(f, act)
	s.stride(f, act.Seconds)
	s.layers = s.layers[:0]
	s.share = 0
	s.drift = geom.Vec3{}
	for wanted, weight := range s.Weights {
		state, has := s.playedFor(humanoid.State(wanted))
		if !has || weight < 0.001 {
			continue
		}
		clip := s.Rig.ClipOf[state]
		duration := s.Model.Clips[clip].Duration
		progress := s.progress(f, state, duration)
		s.layers = append(s.layers, gltf.Layer{Clip: clip, Seconds: progress * duration, Weight: weight})
		s.share += weight
		s.drift = s.drift.AddScaled(s.travel[state], progress*weight)
	}
}

// weigh shares the pose out among the states. Each takes its share from those before it.
func (s *Skin) weigh(f *figure.Figure, act Act) {
	w := &s.Weights
	*w = [humanoid.States]float32{}
	take := func(state humanoid.State, share float32) {
		for i := range w {
			w[i] *= 1 - share
		}
		w[state] += share
	}
	way := f.Way()
	speed := way.Length()
	moving := figure.Ramp(0.1, 0.8, speed)
	if speed > 0.1 { // As the figure's hips do, it backs when its way is more than 109° from ahead.
		backs := figure.Ramp(0.3, 0.35, way.Z/speed)
		s.reverse += (backs - s.reverse) * (1 - geom.Exp(-12*act.Seconds))
	}
	take(humanoid.Idle, 1)
	take(humanoid.Cheer, figure.Ramp(0, 1, f.Cheer()))
	take(humanoid.Walk, moving)
	take(humanoid.Run, figure.Ramp(1.6, 3.2, speed))
	if s.Rig.ClipOf[humanoid.Backward] != humanoid.None {
		take(humanoid.Backward, moving*s.reverse)
	}
	falling := figure.Ramp(1, -2, f.Rise())
	take(humanoid.Jump, f.Air())
	w[humanoid.Fall] = w[humanoid.Jump] * falling
	w[humanoid.Jump] -= w[humanoid.Fall]
	if act.Smash {
		take(humanoid.Attack, f.BlowWeight())
	} else {
		take(humanoid.Kick, f.BlowWeight())
	}
	for i := range w {
		w[i] *= f.Upright()
	}
}

// stride moves the steps on by the ground that has been covered, but no faster than the clips still look right.
func (s *Skin) stride(f *figure.Figure, seconds float32) {
	const slowest, fastest = 0.6, 1.7 // of a clip's own pace
	s.landed = [2]bool{}
	var duration, total float32
	for _, wanted := range [...]humanoid.State{humanoid.Walk, humanoid.Run, humanoid.Backward} {
		if state, has := s.playedFor(wanted); has {
			duration += s.Weights[wanted] * s.Model.Clips[s.Rig.ClipOf[state]].Duration
			total += s.Weights[wanted]
		}
	}
	if duration < 0.001 {
		return
	}
	length := s.Rig.Skeleton[figure.UpperLegR].Y * geom.Lerp(1.8, 3.6, s.Weights[humanoid.Run]/total)
	own := total / duration
	step := seconds * geom.Clamp(f.Way().Length()/length, slowest*own, fastest*own)
	if s.reverse > 0.5 && s.Rig.ClipOf[humanoid.Backward] == humanoid.None {
		step = -step
	}
	foot := func() int { return min(int(2*s.phase), 1) }
	before := foot()
	s.phase = fraction(s.phase + step)
	s.landed[foot()] = foot() != before && total > 0.5
}

// progress returns how far through its clip a state is, from 0 to 1.
func (s *Skin) progress(f *figure.Figure, state humanoid.State, duration float32) float32 {
	const hit = 0.45 // Most blows land about there.
	switch state {
	case humanoid.Walk, humanoid.Run, humanoid.Backward:
		return s.phase
	case humanoid.Jump: // The middle of its clip is in the air.
		return 0.5 - 0.15*geom.Clamp(f.Rise()/5, -1, 1)
	case humanoid.Kick, humanoid.Attack:
		return hit*min(f.Blow(), 1) + (1-hit)*max(f.Blow()-1, 0)
	}
	return fraction(f.Time / max(duration, 0.001))
}

func fraction(x float32) float32 { return x - geom.Floor(x) }
