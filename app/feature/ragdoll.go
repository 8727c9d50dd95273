package feature

import (
	"cmp"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var ragdollPresenter = present.Presenter{
	Animate: layCharacters,
	Update: func(v *present.View) {
		orbitFallenAvatar(v)
		leaveTrails(v)
	},
	Event: func(v *present.View, event *world.Event) {
		answerKnockdown(v, event)
		answerResistance(v, event)
	},
	Draw:     drawStars,
	HUD:      drawStruggle,
	Describe: describeFallen,
}

var (
	trailPuff = []particle.Spray{{
		Count: 1, Scatter: 0.3, Life: 0.45, Radius: 0.07, Growth: 0.8, Colors: particle.Cloud, Opacity: 0.4,
		Hardness: 0.5,
	}}

	bonkCue  = &present.Cue{Clips: clips("bonk"), Level: 0.55, Range: 35, Vary: 3, Rest: 0.3}
	oofCue   = &present.Cue{Clips: clips("oof", "oof_2"), Level: 0.5, Range: 35, Vary: 2.5, Rest: 0.3}
	getUpCue = &present.Cue{Clips: clips("get_up"), Level: 0.1, Range: 18, Vary: 2, Rest: 0.3}
)

// fallen is how a character is fitted to its ragdoll.
type fallen struct {
	limbs   [figure.Bones]ecs.Entity
	growth  float32 // its size over its ragdoll's
	lift    float32 // m by which it is drawn over its ragdoll
	trailIn float32 // s until it leaves the next puff
}

// layCharacters draws each fallen character as its figure, or else as its limbs.
func layCharacters(v *present.View) {
	for e := range ragdoll.Owners.All(v.Frame) {
		laid := ground.Trackers.Has(v.Frame, e) && lay(v, e)
		v.Restyle(e).Hidden = !laid
		for limb := range ragdoll.Parts(v.Frame, e) {
			style := v.Restyle(limb)
			style.LimbOf = e
			style.Hidden = laid
		}
	}
}

// lay poses a character as its ragdoll lies, so that it keeps its own parts, colour and face.
// It reports whether the model and the ragdoll have the limbs for that.
func lay(v *present.View, e ecs.Entity) bool {
	f, fit := v.Frame, present.State[fallen](v, e)
	var sprawl figure.Sprawl
	clear(fit.limbs[:])
	for limb := range ragdoll.Parts(f, e) {
		if bone, found := figure.BoneNamed(limbName(f, limb)); found {
			fit.limbs[bone] = limb
			sprawl.Limbs[bone] = v.Pose(limb).Orientation
		}
	}
	for bone, limb := range fit.limbs {
		if limb == 0 && !figure.Bone(bone).IsTip() {
			return false
		}
	}
	c := v.Animate(e)
	if c == nil {
		return false
	}
	// A model that is larger than its ragdoll grows about the hips, and is lifted so as not to sink into the floor.
	hips := fit.limbs[figure.Hips]
	fit.growth = 1
	if height := world.Nodes.Get(f, hips).Local.Position.Y; height > 0 {
		fit.growth = c.Skeleton[figure.Hips].Y / height
	}
	lift := (fit.growth - 1) * (f.Pose(hips).Position.Y - ragdoll.Bottom(f, e))
	if carrier := grab.Grabbers.Get(f, grab.Carrier(f, e)); carrier != nil {
		sprawl.Held, _ = figure.BoneNamed(limbName(f, carrier.Held()))
		if carrier.Lifts() {
			lift = 0
		}
	}
	if c.Down() {
		lift = geom.Lerp(fit.lift, lift, 1-geom.Exp(-20*v.Played))
	}
	fit.lift = lift
	sprawl.Hips = v.Pose(hips).Position.Add(geom.Up(lift))
	sprawl.Flails = tumbles(f, e)
	c.Scared = sprawl.Flails
	c.Lies = true
	c.Lie(&sprawl, v.Played)
	return true
}

// tumbles reports whether a fallen character is flying or being carried.
func tumbles(f *world.Frame, e ecs.Entity) bool {
	const fast = 3 // m/s
	_, carried := ragdoll.Owners.Get(f, e).TimeLeft()
	if carrier := grab.Grabbers.Get(f, grab.Carrier(f, e)); carrier != nil && !carrier.Lifts() &&
		!player.IsPlayer(f, e) {
		carried = ragdoll.Waking(f, e) > 0 // A monster that is dragged is out cold until it stirs.
	}
	return carried || !ground.Trackers.Get(f, e).Touching() && speedOf(f, e) > fast
}

func speedOf(f *world.Frame, e ecs.Entity) float32 { return f.Physics.Velocity(f.Body(e)).Length() }

func limbName(f *world.Frame, limb ecs.Entity) string { return f.Library().String(f.NameOf(limb).Node) }

// orbit is the camera of a player who is down.
type orbit struct {
	weight   float32   // 0 in the eyes, 1 in orbit
	distance float32   // from the pivot, as far as the walls allow
	pivot    geom.Vec3 // above the hips; it stays where it was once the player is up
}

// orbitFallenAvatar eases the camera from the eyes into orbit, and back.
func orbitFallenAvatar(v *present.View) {
	const (
		farthest, overHips, clearOfHead = 3.4, 0.6, 0.7 // m
		lookDown                        = 24            // degrees added to the look, so that a level one shows the body
	)
	if v.Avatar == 0 {
		return
	}
	f, o, eyes := v.Frame, present.State[orbit](v, 0), v.Camera.Position
	meal := monster.Meals.Get(f, v.Avatar)
	v.AvatarDown = ragdoll.Owners.Has(f, v.Avatar) || meal != nil
	if v.AvatarDown {
		hips := v.Pose(v.Avatar).Position
		if meal != nil {
			hips = v.Center(meal.By).Sub(geom.Up(overHips / 2))
		}
		o.pivot = sweepCamera(f, hips, geom.Up(overHips))
		if o.weight == 0 {
			o.distance = farthest
		}
		o.weight += (1 - o.weight) * v.Ease(7)
		// While down, the avatar's origin is its hips, so its "eyes" would be high in the air.
		eyes = sweepCamera(f, hips, geom.Up(0.7))
	} else {
		o.weight *= 1 - v.Ease(12)
		if o.weight < 0.002 {
			o.weight = 0
			return
		}
	}

	turn := geom.Euler(geom.V(geom.Max(v.Pitch-lookDown*o.weight, -89), v.Yaw, 0).Scale(geom.Degree))
	pivot := sweepCamera(f, eyes, o.pivot.Sub(eyes).Limit(2).Scale(o.weight))
	room := sweepCamera(f, pivot, turn.Forward().Scale(-farthest)).Distance(pivot)
	// A wall pulls the camera in at once, and it drifts back out.
	o.distance = geom.Min(room, o.distance+(room-o.distance)*v.Ease(4))
	v.Camera.Pose = geom.Pose{Position: pivot.AddScaled(turn.Forward(), -o.distance*o.weight), Orientation: turn}
	v.Camera.Outside = o.weight*o.distance > clearOfHead
}

// leaveTrails has those who fly fast leave puffs behind.
func leaveTrails(v *present.View) {
	const fast, rate = 7, 30 // m/s, puffs a second
	for _, c := range v.Characters() {
		if !c.Lies || c.Entity == v.Avatar || v.Played == 0 {
			continue
		}
		fit := present.State[fallen](v, c.Entity)
		fit.trailIn -= v.Played
		if fit.trailIn <= 0 && speedOf(v.Frame, c.Entity) > fast {
			fit.trailIn = 1.0 / rate
			v.Emit(trailPuff, c.Pose.Hips, up, 1)
		}
	}
}

func answerKnockdown(v *present.View, event *world.Event) {
	if event.Kind != ragdoll.Changed {
		return
	}
	e, voice := event.Entity, v.Traits(event.Entity).Voice
	if !event.Active.Value {
		v.PlayOn(cmp.Or(voice.GetUp, getUpCue), e, 1)
		return
	}
	v.PlayOn(bonkCue, e, 1)
	v.PlayOn(cmp.Or(voice.Hurt, oofCue), e, 1)
	if e == v.Avatar {
		v.Shake(2.4)
	}
}

// answerResistance shows a character that stands up to a hit, or wakes in somebody's hands.
func answerResistance(v *present.View, event *world.Event) {
	e := event.Entity
	switch event.Kind {
	case ragdoll.Staggered:
		v.Flash(e)
		v.PlayOn(cmp.Or(v.Traits(e).Voice.Hurt, oofCue), e, 0.4)
	case ragdoll.Stirred:
		v.PlayOn(cmp.Or(v.Traits(e).Voice.GetUp, oofCue), e, 1)
	case ragdoll.Wrenched:
		v.PlayOn(cmp.Or(v.Traits(e).Voice.Attack, oofCue), e, 1)
		v.Emit(landingDust, event.Position, up, 1)
		v.ShakeAt(event.Position, 2)
	}
}

// drawStars circles the heads of the dazed.
func drawStars(s *present.Scene) {
	for _, c := range s.Characters() {
		if !c.Lies || c.Face.Dizzy <= 0.05 {
			continue
		}
		growth := present.State[fallen](s.View, c.Entity).growth
		radius := max(0.2*growth, c.HeadSize()/2)
		center := c.Places[figure.Head].Apply(geom.Up(radius)).Add(geom.Up(radius + 0.16*growth))
		drawHalo(s, center, growth*c.Face.Dizzy, c.Time)
	}
}

// drawHalo draws a ring of stars, which is of size 1 for a person.
func drawHalo(s *present.Scene, center geom.Vec3, size, time float32) {
	const count = 4
	for i := range count {
		sin, cos := geom.SinCos(4*time + 2*geom.Pi*float32(i)/count)
		s.Particles.Star(center.AddScaled(geom.V(cos, 0.15*sin, sin), 0.3*size), s.Camera.Orientation, 0.07*size,
			3*time)
	}
}

func drawStruggle(h *present.HUD) {
	owner := ragdoll.Owners.Get(h.Frame, h.Avatar)
	if owner == nil || liesInBucket(h.View) {
		return
	}
	seconds, carried := owner.TimeLeft()
	if carried {
		h.CenteredText(h.Height-130, 30, canvas.Gold, "You are being carried!")
		promptTapping(h, "Keep tapping to break free")
		return
	}
	total := ragdoll.Configs.Of(h.Frame, ragdoll.Ragdollables.Get(h.Frame, h.Avatar).Config).DownTime
	drawRecovery(h, "Knocked down!", 1-seconds/max(total, world.Dt), "Tap to struggle up")
}

// drawRecovery tells a player who cannot act why, how far they are with getting free, and what tapping does.
func drawRecovery(h *present.HUD, why string, progress float32, advice string) {
	h.CenteredText(h.Height-150, 30, canvas.Gold, why)
	h.Bar(h.Height-105, 280, 10, progress, canvas.Gold)
	promptTapping(h, advice)
}

func promptTapping(h *present.HUD, advice string) {
	h.DrawKeys(h.Height-72+2*figure.Sin(14*h.Time), 20, h.Key("jump", advice))
}

func describeFallen(f *world.Frame, e ecs.Entity, traits present.Traits) present.Traits {
	if !ragdoll.Owners.Has(f, e) {
		return traits
	}
	traits.Core = ragdoll.Core(f, e)
	traits.Head = f.Center(traits.Core)
	for limb := range ragdoll.Parts(f, e) {
		if limbName(f, limb) == figure.Names[figure.Head] {
			traits.Head = f.Center(limb)
		}
	}
	return traits
}
