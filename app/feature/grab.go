package feature

import (
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

var grabPresenter = present.Presenter{
	Place:   placeLoads,
	Animate: animateGrips,
	Update:  styleGrabs,
	Sound:   playStrain,
	Event: func(v *present.View, event *world.Event) {
		switch event.Kind {
		case grab.Grabbed:
			v.PlayAt(grabCue, event.Entity, event.Position)
		case grab.Dropped:
			v.PlayAt(dropCue, event.Entity, event.Position)
		case grab.Climbed:
			v.PlayOn(heaveCue, event.Entity, 0.8)
		}
	},
	Draw: drawOwnHands,
	HUD: func(h *present.HUD) {
		promptGrab(h)
		drawWaking(h)
	},
	Hints: append([]present.Hint{
		{Action: "grab", Text: "Take the light: it is dark ahead", Priority: 50, Due: needsLamp, Doing: holdsLamp},
		{Action: "grab", Text: "Look at something loose, and pick it up", Priority: 30, Due: isNearProp, Doing: holds},
	}, haulHints...),
}

var (
	grabCue = &present.Cue{Clips: clips("grab"), Level: 0.35, Range: 18, Vary: 2, Rest: 0.15}
	dropCue = &present.Cue{Clips: clips("drop"), Level: 0.2, Range: 14, Vary: 2, Rest: 0.15}
)

// grabs is what the view knows of all grabbing.
type grabs struct {
	target ecs.Entity // what the local avatar's grab would take now
	point  geom.Vec3  // where it would touch that
	loads  []load
}

// load is a prop or a fallen character that is drawn off its true place, since it is carried or just was.
type load struct {
	present.Offset
	whole ecs.Entity
	pivot geom.Vec3
	pull  float32 // m toward its carrier
}

func placeLoads(v *present.View) {
	f, g := v.Frame, present.State[grabs](v, 0)
	share := 1 - geom.Exp(-10*v.Played)
	for i := range g.loads {
		l := &g.loads[i]
		l.Offset = l.Faded(share)
		l.pivot = v.Pose(ragdoll.Core(f, l.whole)).Position
	}
	g.loads = slices.DeleteFunc(g.loads, func(l load) bool { return l.Negligible() && grab.Carrier(f, l.whole) == 0 })
	for carrier, grabber := range grab.Grabbers.All(f) {
		if held := grabber.Held(); grabber.Manner() == grab.Carried { // Any other is drawn where it is.
			g.loadOf(ragdoll.Whole(f, held)).carry(v, carrier, held, share)
		}
	}
	for _, l := range g.loads {
		v.Displace(l.whole, l.pivot, l.Offset)
		for part := range ragdoll.Parts(f, l.whole) {
			v.Displace(part, l.pivot, l.Offset)
		}
	}
}

// loadOf begins a load if there is none.
func (g *grabs) loadOf(whole ecs.Entity) *load {
	index := slices.IndexFunc(g.loads, func(l load) bool { return l.whole == whole })
	if index < 0 {
		index = len(g.loads)
		g.loads = append(g.loads, load{whole: whole})
	}
	return &g.loads[index]
}

// carry draws a load nearer than it floats, which is further out than arms reach. That is into clear space, and the
// arms stretch the rest of the way.
func (l *load) carry(v *present.View, carrier, held ecs.Entity, share float32) {
	before, gaze := player.Gaze(v.Previous, carrier), player.Gaze(v.Frame, carrier)
	eyes := v.Pose(carrier).Position.Add(gaze.Position.Sub(v.Frame.Pose(carrier).Position))
	l.pivot = v.Center(held)
	charge, _ := attack.Charge(v.Frame, carrier)
	l.pull = geom.Lerp(l.pull, wantedPull(v, carrier, held)+0.22*charge, share)
	if carrier != v.Avatar {
		l.Offset = present.Offset{Shift: eyes.Sub(l.pivot).Flat().Unit().Scale(l.pull), Turn: geom.NoTurn()}
		return
	}
	// The player's own goes at once with the part of the look that no tick has seen yet.
	ahead := v.Aim().Mul(before.Orientation.Lerp(gaze.Orientation, v.Blend).Inverse())
	if grab.Grabbers.Get(v.Frame, carrier).Burden() > 0 && v.Pitch < 0 { // It does not follow the look down.
		ahead = geom.AxisAngle(up, ahead.Turn().Y)
	}
	arm, lag := l.pivot.Sub(eyes), present.State[stairs](v, 0).lag
	l.Shift = ahead.Rotate(arm.AddScaled(arm.Unit(), -l.pull)).Sub(arm).Sub(geom.Up(lag))
	l.Turn = geom.AxisAngle(up, ahead.Turn().Y)
}

// wantedPull returns how much nearer to its carrier a load is to be drawn.
func wantedPull(v *present.View, carrier, held ecs.Entity) float32 {
	const farthest, easyReach, clearOfEyes = 0.5, 1.55, 1.15 // m, arms, m
	c, eyes := v.Character(carrier), player.Gaze(v.Frame, carrier).Position
	if c == nil {
		return 0
	}
	near, _ := surfaceFrom(v.Frame, held, eyes)
	if carrier != v.Avatar {
		return geom.Clamp(near.Distance(eyes)-easyReach*c.Length(figure.UpperArmR), 0, farthest)
	}
	if whole := ragdoll.Whole(v.Frame, held); v.Character(whole) != nil { // Its other limbs are nearer yet.
		return geom.Clamp(1-present.State[fallen](v, whole).growth, -farthest, 0)
	}
	return geom.Clamp(near.Distance(eyes)-clearOfEyes, 0, farthest)
}

// surfaceFrom returns where a line from a point to the middle of a body meets it, in the frame.
func surfaceFrom(f *world.Frame, e ecs.Entity, from geom.Vec3) (point, normal geom.Vec3) {
	body, middle := f.Body(e), f.Center(e)
	others := physics.Filter{Skip: func(other physics.BodyID) bool { return other != body }}
	if hit, found := f.Physics.Ray(from, middle.Sub(from), others); found {
		return hit.Position, hit.Normal
	}
	return middle, from.Sub(middle).Unit()
}

func animateGrips(v *present.View) {
	for e, grabber := range grab.Grabbers.All(v.Frame) {
		c := v.Character(e)
		if c == nil || grabber.Held() == 0 {
			continue
		}
		c.Motion.Holds = true
		c.Motion.Strain = strainOf(v.Frame, e)
		if grabber.Manner() == grab.Carried {
			c.Motion.Grips = gripsOn(v, grabber.Held(), c.Motion.Body.Orientation)
		} else {
			c.Motion.Grips = gripsAt(v, grabber, c.Motion.Body)
		}
	}
}

// gripsOn returns where wrists are on a load as that is drawn: one to each side, toward the near end.
func gripsOn(v *present.View, held ecs.Entity, facing geom.Quat) (wrists [2]geom.Vec3) {
	const outside, palm, fingers = 4, 0.05, 0.08 // m
	f := v.Frame
	actual, drawn, middle := f.Pose(held), v.Pose(held), f.Center(held)
	growth := float32(1)
	if c := v.Character(ragdoll.Whole(f, held)); c != nil && c.Lies {
		fit := present.State[fallen](v, c.Entity)
		if bone := slices.Index(fit.limbs[:], held); bone >= 0 {
			drawn = c.Places[bone]
			growth = fit.growth
		}
	}
	toward := func(direction geom.Vec3) (point, normal geom.Vec3) {
		return surfaceFrom(f, held, middle.Add(facing.Rotate(direction.Scale(outside))))
	}
	for i, side := range figure.Sides {
		// A small thing is cupped from below, or the hands would hide it.
		edge, _ := toward(geom.V(side, 0, 0))
		below, beside := geom.V(0.8*side, -0.6, 0.1), geom.V(0.74*side, 0.1, 0.66)
		point, normal := toward(below.Lerp(beside, figure.Ramp(0.15, 0.35, edge.Distance(middle))))
		point = drawn.Apply(actual.Unapply(point.AddScaled(normal, palm)).Scale(growth))
		wrists[i] = point.AddScaled(facing.Forward(), -fingers)
	}
	return wrists
}

func styleGrabs(v *present.View) {
	f, g := v.Frame, present.State[grabs](v, 0)
	candidate, point := grab.Candidate(f, v.Avatar, avatarGaze(v))
	g.target = ragdoll.Whole(f, candidate)
	g.point = point
	if grab.Grabbables.Has(f, candidate) {
		v.Restyle(g.target).Highlighted = true
	}
	for _, l := range g.loads {
		v.Restyle(l.whole).Carried = grab.Carrier(f, l.whole) != 0
	}
	// The player's unseen arms would cast the shadows of a lamp in hand onto the seen ones.
	if c := v.Character(v.Avatar); c != nil && !v.Camera.Outside {
		c.HideArms = presentation.Lights.Has(f, avatarLoad(v))
	}
}

// drawOwnHands draws the player's own arms, from just off the screen to what they hold.
func drawOwnHands(s *present.Scene) {
	c := s.Character(s.Avatar)
	if c == nil || c.Hold() == 0 {
		return
	}
	for i, side := range figure.Sides {
		grip := c.Grip(i)
		if c.Motion.Holds {
			grip = c.Motion.Grips[i]
		}
		shoulder, scale := geom.V(0.42*side, -0.62, -0.3), float32(1.2)
		if hangs(s.View) { // The wall is nearer than that.
			beside := s.Aim().Heading().Rotate(geom.V(0.36*side, -0.3, -0.08))
			shoulder, scale = s.Camera.Orientation.Unrotate(beside), 0.7
		}
		tremble := geom.Up(0.006 * c.Strain() * figure.Sin(47*c.Time+2*side))
		wrist := geom.V(0.5*side, -1, -0.5).Lerp(s.Camera.Unapply(grip).Add(tremble), c.Hold())
		if point, _ := c.Point(); wrist.Z > 0 || point > 0 && side > 0 { // It is behind the player, or pointing.
			continue
		}
		s.AddOwnLimb(present.OwnLimb{
			Limb: figure.Arms[i], Socket: shoulder, Tip: geom.NoTurn(), Scale: scale,
			Reach: figure.Reach{Way: wrist.Sub(shoulder), Flare: 1.5 * side, Slack: 0.14, Elastic: figure.MostStretch},
		})
	}
}

// promptGrab offers a grab only when nothing more pressing is on offer, such as a kick, or else a friend's hand.
func promptGrab(h *present.HUD) {
	f, g, grabber := h.Frame, present.State[grabs](h.View, 0), grab.Grabbers.Get(h.Frame, h.Avatar)
	switch {
	case !h.Aiming() || grabber == nil:
	case grabber.Manner() == grab.Clinging && (hangs(h.View) || !player.AllControls.Has(f, grabber.Held())):
		h.Prompt("jump", "Climb up")
		h.Prompt("grab", "Let go")
	case grabber.Lifts():
		h.Prompt("grab", "Drop")
	case grabber.Held() != 0:
		h.Prompt("grab", "Let go")
		if grabber.Burden() > grab.DragFactor {
			drawPill(h.Canvas, h.Width/2, h.Height/2+50, 19, canvas.Red, "Too heavy to drag")
		}
	case g.target == 0:
	case player.AllControls.Has(f, g.target) && !ragdoll.Owners.Has(f, g.target):
		h.Prompt("grab", "Take by the hand")
	case !grab.Grabbables.Has(f, ragdoll.Core(f, g.target)):
		h.WorldDot(g.point, canvas.Gold)
		h.Prompt("grab", "Hang on")
	case len(h.Prompts) == 0:
		h.Arc(h.Width/2, h.Height/2, 12, 0, 2*geom.Pi, 2.5, canvas.Gold)
		h.Prompt("grab", offerOf(f, h.Avatar, g.target))
	}
}

// avatarLoad returns the prop or the character that the local avatar carries or drags, or zero.
func avatarLoad(v *present.View) ecs.Entity {
	if grabber := grab.Grabbers.Get(v.Frame, v.Avatar); grabber != nil && grabber.Manner() != grab.Clinging {
		return ragdoll.Whole(v.Frame, grabber.Held())
	}
	return 0
}

func holds(v *present.View) bool { return avatarLoad(v) != 0 }

func isNearProp(v *present.View) bool {
	for e := range grab.Grabbables.All(v.Frame) {
		if sees(v, e, 4.5) {
			return true
		}
	}
	return false
}

func isLamp(f *world.Frame, e ecs.Entity) bool {
	return presentation.Lights.Has(f, e) && !door.Keys.Has(f, e)
}

func holdsLamp(v *present.View) bool { return isLamp(v.Frame, avatarLoad(v)) }

func needsLamp(v *present.View) bool {
	if presentation.Shades.Len(v.Frame) == 0 {
		return false
	}
	for e := range presentation.Lights.All(v.Frame) {
		if isLamp(v.Frame, e) && grab.Grabbables.Has(v.Frame, e) && sees(v, e, 6) {
			return true
		}
	}
	return false
}
