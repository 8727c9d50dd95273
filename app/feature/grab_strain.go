package feature

import (
	"fmt"
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

var (
	heaveCue = &present.Cue{Clips: clips("heave", "heave_2", "heave_3"), Level: 0.4, Range: 22, Vary: 1.5, Rest: 0.4}
	dragClip = clips("drag")[0]

	dragDust = []particle.Spray{particle.Puffs(2, 0.5, 0.08)}
	sweat    = []particle.Spray{{
		Count: 3, Scatter: 1.6, Life: 0.4, Radius: 0.022, Streak: 0.012, Colors: particle.Cloud, Opacity: 0.9,
		Hardness: 0.8,
	}}
)

var haulHints = []present.Hint{
	{
		Action: "move", Text: "Too heavy to lift: drag it, or walk it over an edge. A friend makes it quicker",
		Priority: 62, Due: holdsAs(grab.Dragged), Doing: drags, Practice: 4,
	},
	{Action: "jump", Text: "Climb up", Priority: 85, Due: hangs, Doing: climbs},
	{
		Action: "grab", Text: "Hold it as you fall, to catch a ledge", Priority: 15, Due: hasFallenPastLedge,
		Doing: hangs,
	},
	{
		Action: "turn", Text: "Hold, and look about to turn it", Priority: 14, Due: canTurnLoad, Doing: turnsLoad,
		Practice: 0.3,
	},
}

// strainOf returns how hard a character works at what it holds, from 0 to 1.
func strainOf(f *world.Frame, e ecs.Entity) float32 {
	grabber := grab.Grabbers.Get(f, e)
	charge, _ := attack.Charge(f, e)
	if grabber.Manner() == grab.Clinging {
		return 0.5
	}
	burden := grabber.Burden()
	return min(0.6*figure.Ramp(0.2, 1, burden)+0.4*figure.Ramp(1, grab.DragFactor, burden)+0.5*charge, 1)
}

// gripsAt returns where wrists are that hold side by side, at the place where they took hold.
func gripsAt(v *present.View, grabber *grab.Grabber, body geom.Pose) (wrists [2]geom.Vec3) {
	const fingers, clothes = 0.12, 0.12 // m
	f, held := v.Frame, grabber.Held()
	apart, touch := float32(0.2), v.Pose(held).Apply(grabber.Touch())
	if f.Physics.Motion(f.Body(held)) != physics.Dynamic { // The hands hook over a ledge.
		apart = 0.28
		touch.Y -= 0.19
	}
	if c := v.Character(ragdoll.Whole(f, held)); c != nil {
		apart = 0.11
		fit := present.State[fallen](v, c.Entity)
		if bone := slices.Index(fit.limbs[:], held); c.Lies && bone >= 0 {
			touch = c.Places[bone].Apply(grabber.Touch().Scale(fit.growth)).Add(geom.Up(clothes))
		}
	}
	toward := touch.Sub(body.Position).Flat().Unit()
	for i, side := range figure.Sides {
		wrists[i] = touch.AddScaled(toward.Cross(up), side*apart).AddScaled(toward, -fingers)
	}
	return wrists
}

// strainTimers is the seconds until a carrier grunts again, and until its load raises dust again.
type strainTimers struct{ gruntIn, dustIn float32 }

func playStrain(v *present.View) {
	const hard, sliding = 0.45, 0.3 // a strain; m/s
	f := v.Frame
	for e, grabber := range grab.Grabbers.All(f) {
		t := present.State[strainTimers](v, e)
		strain := strainOf(f, e)
		if grabber.Held() == 0 || grabber.Manner() == grab.Clinging || strain < hard {
			*t = strainTimers{}
			continue
		}
		t.gruntIn -= v.Played
		if t.gruntIn <= 0 {
			t.gruntIn = 2.6 - strain + 0.4*figure.Sin(v.Time+present.Phase(e))
			v.PlayOn(heaveCue, e, strain)
			if c := v.Character(e); c != nil && e != v.Avatar {
				v.Emit(sweat, c.Places[figure.Head].Position.Add(geom.Up(0.35)), up, 1)
			}
		}
		load := ragdoll.Whole(f, grabber.Held())
		_, velocity := ragdoll.Momentum(f, load)
		speed := velocity.Flat().Length()
		if grabber.Manner() != grab.Dragged || grab.Carrier(f, load) != e || speed < sliding {
			continue
		}
		v.PlayLoop(present.Loop{
			Clip: dragClip, Entity: ragdoll.Core(f, load), Level: 0.3 * min(speed, 1.2), Speed: 0.75 + 0.2*speed,
			Range: 20,
		})
		t.dustIn -= v.Played
		if t.dustIn <= 0 {
			t.dustIn = 0.22
			at := ragdoll.Center(f, load)
			at.Y = ragdoll.Bottom(f, load)
			v.Emit(dragDust, at.AddScaled(velocity.Flat().Unit(), -0.5), up, 1.2)
		}
	}
}

// offerOf says what a grab would do with a load. Where strength counts, it gives the weight too.
func offerOf(f *world.Frame, e, load ecs.Entity) string {
	strength := grab.Strength(f, e)
	if !strength.Set {
		return "Grab"
	}
	mass, _ := ragdoll.Momentum(f, load)
	verb := "Too heavy to drag alone:"
	switch burden := mass * 0.999 / strength.Value; {
	case player.AllControls.Has(f, grab.Carrier(f, load)) && burden > 1:
		verb = "Help with"
	case burden <= 1:
		verb = "Lift"
	case burden <= grab.DragFactor:
		verb = "Drag"
	}
	return fmt.Sprintf("%s %.0f kg", verb, max(mass, 1))
}

// drawWaking shows those who hold a monster how long they have.
func drawWaking(h *present.HUD) {
	load := avatarLoad(h.View)
	if !h.Aiming() || !ragdoll.Owners.Has(h.Frame, load) {
		return
	}
	wakeTime := ragdoll.Configs.Of(h.Frame, ragdoll.Ragdollables.Get(h.Frame, load).Config).WakeTime
	if !wakeTime.Set {
		return
	}
	// A knockdown can be made longer than its config says, so the bar is as long as the most that it has shown.
	left, longest := ragdoll.TimeLeft(h.Frame, load), present.State[longestKnockdown](h.View, load)
	longest.seconds = max(longest.seconds, left, wakeTime.Value, world.Dt)
	top, words, tone := h.Height/2+92, "Out cold", canvas.Parchment
	if waking := ragdoll.Waking(h.Frame, load); waking > 0 {
		top += 3 * waking * figure.Sin(55*h.Time)
		words = "It's waking!"
		tone = canvas.Red
	}
	drawPill(h.Canvas, h.Width/2, top, 19, tone, words)
	h.Bar(top+24, 170, 7, left/longest.seconds, tone)
}

type longestKnockdown struct{ seconds float32 }

func holdsAs(manner grab.Manner) func(*present.View) bool {
	return func(v *present.View) bool {
		grabber := grab.Grabbers.Get(v.Frame, v.Avatar)
		return grabber != nil && grabber.Manner() == manner
	}
}

func drags(v *present.View) bool { return holdsAs(grab.Dragged)(v) && walks(v) }
func hangs(v *present.View) bool { return grab.Hangs(v.Frame, v.Avatar) }

func climbs(v *present.View) bool { return grab.Hangs(v.Previous, v.Avatar) && jumps(v) }

// pastLedge is when the local player last fell where they could have hung on.
type pastLedge struct{ until float32 }

func hasFallenPastLedge(v *present.View) bool {
	const falling, remembered = -7, 12 // m/s; s
	grabber, past := grab.Grabbers.Get(v.Frame, v.Avatar), present.State[pastLedge](v, 0)
	if grabber != nil && grab.Configs.Of(v.Frame, grabber.Config).Hang &&
		v.Frame.Physics.Velocity(v.Frame.Body(v.Avatar)).Y < falling {
		past.until = v.Time + remembered
	}
	return v.Time < past.until
}

func canTurnLoad(v *present.View) bool { return avatarControls(v).Diverts(grab.Turn) }
func turnsLoad(v *present.View) bool   { return canTurnLoad(v) && avatarControls(v).Down(grab.Turn) }
