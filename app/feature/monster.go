package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// monsterPresenter goes by a monster's state and parts, and by the names in its model, and never by its prefab.
var monsterPresenter = present.Presenter{
	Place:    placeLoot,
	Animate:  animateMonsters,
	Update:   raiseDust,
	Sound:    playMonsters,
	Event:    answerMonster,
	Draw:     drawTells,
	Marks:    markMonsters,
	HUD:      drawEscape,
	Describe: describeMonster,
	Hints:    monsterHints,
}

var (
	slamDust  = []particle.Spray{particle.Puffs(20, 6, 0.17).InRing(), particle.Bits(12, 0.03, 0, particle.Dust...)}
	hoofDust  = []particle.Spray{particle.Puffs(4, 1.2, 0.16)}
	pawedDirt = []particle.Spray{particle.Puffs(5, 1.4, 0.13), particle.Bits(6, 0.03, 0, particle.Dust...)}
	spittle   = []particle.Spray{particle.Bits(22, 0.04, 0.015, particle.Color{0.5, 0.95, 0.3}, particle.Cloud[0])}
	lootGlint = []particle.Spray{particle.Glints(12, 2, 2, particle.Golden)}
	snort     = []particle.Spray{{
		Count: 5, Speed: 4.5, Scatter: 0.3, Gravity: -2, Drag: 5, Life: 0.45, Radius: 0.06, Growth: 1.8,
		Colors: particle.Cloud, Opacity: 0.8, Hardness: 0.6,
	}}
)

// pawRate is how many times a second a monster scrapes the floor before it charges.
const pawRate = 3

// monsterMemory is what the view remembers of a monster.
type monsterMemory struct {
	stride
	stepped bool          // in this update
	head    geom.Vec3     // where that is drawn
	heard   monster.State // in which it was last heard
	stirred bool          // it has been heard to come round
}

// placeLoot draws what a thief runs off with down on its hands. In the frame that floats clear of its capsule.
func placeLoot(v *present.View) {
	const stretched, grace = 2.1, 0.3 // arms, s
	f := v.Frame
	for e, status := range monster.Monsters.All(f) {
		c, loot := v.Character(e), status.Target
		if status.State != monster.Flee || c == nil || !f.Stores().Alive(loot) {
			continue
		}
		hands := f.Pose(e).Position.Add(geom.Up(c.Skeleton[figure.UpperArmR].Y + stretched*c.Length(figure.UpperArmR)))
		shift := hands.Sub(f.Center(loot)).Flat().Add(geom.Up(min(hands.Y-f.Bottom(loot), 0)))
		v.Displace(loot, hands, present.Offset{
			Shift: shift.Scale(figure.Ramp(0, grace, v.Since(status.Since))), Turn: geom.NoTurn(),
		})
	}
}

func animateMonsters(v *present.View) {
	for e, status := range monster.Monsters.All(v.Frame) {
		a := present.State[monsterMemory](v, e)
		a.head = v.Center(e)
		a.stepped = !ragdoll.Ragdollables.Has(v.Frame, e) && !status.Round
		a.stepped = a.advance(v, e, a.stepped)
		if c := v.Character(e); c != nil {
			act(v, c, status)
		} else if p, found := puppetWith(v, e, "trunk"); found {
			poseQuadruped(p, &a.stride)
		} else if p, found := puppetWith(v, e, "lid"); found {
			poseMaw(p, &a.stride)
		}
	}
	showMeals(v)
}

// act has a two-legged monster show its state.
func act(v *present.View, c *present.Character, status *monster.Status) {
	stir := rousing(v, c.Entity)
	if c.Lies {
		c.Stirs = stir > 0.5
		c.Snarl = 0.6
		c.Stir(stir)
		return
	}
	m := &c.Motion
	m.Carriage = breedOf(v.Frame, c.Entity).carriage
	m.Smash = m.Carriage != figure.Teeter
	m.Hunts = status.State != monster.Idle && status.State != monster.Return
	c.Heavy = m.Carriage != figure.Scurry && m.Carriage != figure.Teeter
	laugh := 0.65 + 0.5*figure.Sin(24*(c.Time+v.Played))
	switch status.State {
	case monster.Attack:
		m.Windup = v.Windup(status.Since, float32(status.Until-status.Since)*world.Dt)
	case monster.Hold, monster.Flee, monster.Dodge:
		c.Snarl = laugh * weight(status.State != monster.Dodge || !c.Heavy)
	case monster.Chase, monster.Fetch, monster.Raid:
		c.Snarl = 0.35
	case monster.Paw, monster.Charge, monster.Reach, monster.Gape:
		m.Stoops = true
		c.Snarl = 1
	case monster.Held, monster.Thrown, monster.Skid: // Its legs go on running.
		m.Grounded = false
		m.Velocity.Y = -9
	case monster.Stunned, monster.Dazed, monster.Full:
		m.Hunts = false
		m.Reels = stir < 0.5
	}
}

// progressOf returns how much of a state is over at the moment on show, from 0 to 1.
func progressOf(v *present.View, status *monster.Status) float32 {
	return geom.Lerp(status.Progress(v.Frame.Tick-1), status.Progress(v.Frame.Tick), v.Blend)
}

func isDazed(status *monster.Status) bool {
	return status.State == monster.Down || status.State == monster.Stunned || status.State == monster.Dazed
}

// rousing goes from 0 to 1 as a monster that is out of action is about to be back in it.
func rousing(v *present.View, e ecs.Entity) float32 {
	const warning, overdue = 2.2, -0.5 // s
	status := monster.Monsters.Get(v.Frame, e)
	left := -v.Since(status.Until)
	if ragdoll.Owners.Has(v.Frame, e) {
		left = ragdoll.TimeLeft(v.Frame, e)
	}
	if !isDazed(status) && status.State != monster.Full || left < overdue {
		return 0
	}
	return figure.Ramp(geom.Clamp((v.Since(status.Since)+left)/2, 0.3, warning), 0.2, left)
}

// beats reports whether something that happens so many times a second, from the start of a state, is due now.
func beats(v *present.View, since world.Tick, rate float32) bool {
	age := v.Since(since)
	return geom.Floor(rate*age) > geom.Floor(rate*(age-v.Played))
}

// raiseDust shows blows that land, whether or not they hit anyone, and hooves and nostrils at work.
func raiseDust(v *present.View) {
	for e, status := range monster.Monsters.All(v.Frame) {
		a, pose := present.State[monsterMemory](v, e), v.Pose(e)
		if c := v.Character(e); c != nil {
			a.head = c.Places[figure.Head].Apply(geom.Up(0.2))
			if c.Struck && c.Motion.Carriage != figure.Scurry {
				center, _ := slamArea(v, e, status)
				v.Emit(slamDust, center, up, 1)
				v.ShakeAt(center, 1.8)
			}
		}
		switch status.State {
		case monster.Paw:
			if beats(v, status.Since, pawRate) {
				v.Emit(pawedDirt, pose.Apply(geom.V(0.35, 0.1, 0)), pose.Orientation.Rotate(geom.V(0.3, 0.4, 0.87)), 1)
				for _, side := range figure.Sides {
					nose := a.head.Add(pose.Orientation.Rotate(geom.V(0.07*side, -0.15, -0.15)))
					v.Emit(snort, nose, pose.Orientation.Rotate(geom.V(0.7*side, -0.4, -0.6)), 1)
				}
			}
		case monster.Charge, monster.Skid:
			if beats(v, status.Since, 14) {
				v.Emit(hoofDust, pose.Position.Add(geom.Up(0.1)), up, 1)
				v.ShakeAt(pose.Position, 0.3)
			}
		}
	}
}

func answerMonster(v *present.View, event *world.Event) {
	e := event.Entity
	switch event.Kind {
	case attack.Hit:
		if monster.Monsters.Has(v.Frame, event.Other) && !ragdoll.Owners.Has(v.Frame, event.Other) {
			playIfAny(v, breedOf(v.Frame, event.Other).shrug, event.Other)
		}
		if monster.Monsters.Has(v.Frame, e) {
			postFate(v, e, "got", event.Other)
		}
	case monster.Rammed:
		v.Emit(powSpray, event.Position, v.Pose(e).Orientation.Forward(), 2)
		v.Emit(slamDust, event.Position, v.Pose(e).Orientation.Forward(), 0.6)
		v.ShakeAt(event.Position, 2.2)
		v.Flash(event.Other)
		v.PlayAt(rammedCue, e, event.Position)
		postFate(v, e, "ran over", event.Other)
	case monster.Stole:
		v.Emit(lootGlint, event.Position, up, 1)
		v.PlayOn(cackleCue, e, 1)
	case monster.Tripped:
		v.Emit(powSpray, event.Position, up, 1)
		v.PlayOn(clatterCue, e, 1)
	case monster.Swallowed:
		present.State[maw](v, e).swelling += 2
		v.PlayOn(gulpCue, e, 1)
		postFate(v, e, "swallowed", event.Other)
	case monster.SpatOut:
		m := present.State[maw](v, e)
		m.swelling -= 2
		m.mouth = 1.3
		v.Emit(spittle, event.Position, up, 1)
		v.PlayOn(burpCue, e, 1)
	}
}

// postFate tells the party what a monster has done to one of them.
func postFate(v *present.View, e ecs.Entity, deed string, victim ecs.Entity) {
	if whom := playerName(v, victim); whom != "" && hasCompany(v.Frame) {
		v.Post("The " + breedOf(v.Frame, e).name + " " + deed + " " + whom)
	}
}
