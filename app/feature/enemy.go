package feature

import (
	"fmt"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var enemyPresenter = present.Presenter{
	Animate:  animateEnemies,
	Update:   showSlams,
	Sound:    playMoods,
	Event:    postCatch,
	Draw:     drawWarnings,
	Marks:    markEnemies,
	Describe: describeEnemy,
	Objective: func(f *world.Frame) string {
		if enemy.Enemies.Len(f) > 0 || f.ObjectiveComplete {
			return "Throw the monster off the map"
		}
		return ""
	},
	Hints: []present.Hint{
		{Action: "kick", Text: "Carry the monster to an edge, and throw it off", Priority: 90, Due: holdsEnemy},
		{Action: "grab", Text: "Quick, grab the monster while it is down", Priority: 90, Due: canGrabEnemy},
		{Action: "kick", Text: "Kick the monster before it swings", Priority: 90, Due: isHunted, Doing: seesEnemyDown},
	},
	Overlays: []debugdraw.Overlay{{
		Name: "Enemy", Help: "Its state, its ranges, and whom it can see from its home.",
		Draw: drawEnemySenses, Status: enemyStatus,
	}},
}

var (
	slamDust = []particle.Spray{particle.Puffs(20, 6, 0.17).InRing(), particle.Bits(12, 0.03, 0, particle.Dust...)}

	ogreVoice = present.Voice{
		Step:   &present.Cue{Clips: clips("stomp"), Level: 0.6, Range: 35, Vary: 1.5, Rest: 0.15},
		Attack: &present.Cue{Clips: clips("ogre_roar"), Level: 0.9, Range: 45, Vary: 1.5, Rest: 0.4},
		Hurt:   &present.Cue{Clips: clips("ogre_hurt"), Level: 0.9, Range: 45, Vary: 1.5, Rest: 0.3},
		GetUp:  &present.Cue{Clips: clips("ogre_huh"), Level: 0.6, Range: 35, Vary: 1.5, Rest: 3},
		Fall:   &present.Cue{Clips: clips("ogre_fall"), Level: 2, Range: 90, Vary: 0.5, Rest: 3},
	}
	ogreMoods = map[enemy.State]*present.Cue{
		enemy.Chase:  {Clips: clips("ogre_growl"), Level: 0.8, Range: 45, Vary: 1.5, Rest: 5},
		enemy.Hold:   {Clips: clips("ogre_laugh"), Level: 0.8, Range: 45, Vary: 1, Rest: 2},
		enemy.Return: ogreVoice.GetUp,
	}
)

func describeEnemy(f *world.Frame, e ecs.Entity, traits present.Traits) present.Traits {
	if enemy.Enemies.Has(f, e) {
		traits.Voice = ogreVoice
	}
	return traits
}

// animateEnemies has each stalk with its arms out, and raise both fists for as long as its attack is coming.
// Its jaw hangs a little on the hunt, and laughs once it has someone.
func animateEnemies(v *present.View) {
	for e, monster := range enemy.Enemies.All(v.Frame) {
		c := v.Character(e)
		if c == nil {
			continue
		}
		state, since := monster.State()
		c.Heavy = true
		c.Motion.Smash = true
		c.Motion.Hunts = state != enemy.Idle && state != enemy.Return
		switch state {
		case enemy.Attack:
			c.Motion.Windup = v.Windup(since, enemy.Configs.Of(v.Frame, monster.Config).AttackDelay)
		case enemy.Hold:
			c.Snarl = 0.65 + 0.5*figure.Sin(24*(c.Time+v.Played))
		case enemy.Chase, enemy.Fetch:
			c.Snarl = 0.35
		}
	}
}

// slamArea returns the patch of floor under an enemy's blow.
func slamArea(v *present.View, e ecs.Entity) (center geom.Vec3, radius float32) {
	radius = enemy.Configs.Of(v.Frame, enemy.Enemies.Get(v.Frame, e).Config).AttackRange / 2
	return v.Pose(e).Apply(geom.V(0, 0.06, -1.25*radius)), radius
}

// showSlams shows fists coming down, whether or not they hit anyone.
func showSlams(v *present.View) {
	for e := range enemy.Enemies.All(v.Frame) {
		if c := v.Character(e); c != nil && c.Struck {
			center, _ := slamArea(v, e)
			v.Emit(slamDust, center, up, 1)
			v.ShakeAt(center, 1.8)
		}
	}
}

// mood is the state in which an enemy was last heard.
type mood struct{ state enemy.State }

func playMoods(v *present.View) {
	for e, monster := range enemy.Enemies.All(v.Frame) {
		heard := present.State[mood](v, e)
		state, _ := monster.State()
		if cue := ogreMoods[state]; cue != nil && state != heard.state && !ragdoll.Owners.Has(v.Frame, e) {
			v.PlayOn(cue, e, 1)
		}
		heard.state = state
	}
}

func postCatch(v *present.View, event *world.Event) {
	if event.Kind != attack.Hit || !enemy.Enemies.Has(v.Frame, event.Entity) {
		return
	}
	if whom := playerName(v, event.Other); whom != "" && hasCompany(v.Frame) {
		v.Post("The monster got " + whom)
	}
}

// drawWarnings makes raised fists glow, and closes a ring of dashes on where they will land.
func drawWarnings(s *present.Scene) {
	const dashes = 20
	for e := range enemy.Enemies.All(s.Frame) {
		c := s.Character(e)
		if c == nil || c.Blow() == 0 {
			continue
		}
		center, radius := slamArea(s.View, e)
		radius *= 1.7 - 0.7*min(c.Blow(), 1)
		strength := figure.Ramp(0, 0.3, c.Blow()) * (1 - figure.Ramp(1, 1.4, c.Blow()))
		for i := range dashes {
			sin, cos := geom.SinCos(c.Time + 2*geom.Pi*float32(i)/dashes)
			s.Particles.Add(particle.Sprite{
				Position: center.AddScaled(geom.V(cos, 0, sin), radius),
				Radius:   0.05, Streak: geom.V(-sin, 0, cos).Scale(0.1 * radius),
				Color: particle.Color{4, 0.15, 0.05}, Opacity: strength, Hardness: 0.6, Glow: true,
			})
		}
		for _, arm := range figure.Arms {
			s.Particles.Halo(c.Places[arm+2].Apply(geom.Up(-0.15)), 0.5, particle.Color{1.6, 0.1, 0.02}.Scale(strength))
		}
	}
}

// markEnemies shows that one has seen someone, and a blow that comes from out of sight.
func markEnemies(h *present.HUD) {
	const alarm, near = 0.9, 4 // s, m
	for e, monster := range enemy.Enemies.All(h.Frame) {
		state, since := monster.State()
		age, center := float32(h.Frame.Tick-since)*world.Dt, ragdoll.Center(h.Frame, e)
		if state == enemy.Attack && center.Distance(h.Camera.Position) < near && !h.Faces(center) {
			h.Bearing(center, canvas.Red)
		}
		if state != enemy.Chase || age >= alarm {
			continue
		}
		if at, shown := overheadOnScreen(h, e); shown {
			c, y := h.Faded(4*(alarm-age)), at.Y-(22-18*geom.Exp(-10*age))
			c.Faded(0.8).Disc(at.X, y, 19, canvas.Ink)
			c.Disc(at.X, y, 16, canvas.Red)
			c.Exclamation(at.X, y, 10, canvas.Parchment)
		}
	}
}

func holdsEnemy(v *present.View) bool   { return enemy.Enemies.Has(v.Frame, avatarLoad(v)) }
func canGrabEnemy(v *present.View) bool { return !holds(v) && seesEnemyDown(v) }

func isHunted(v *present.View) bool {
	for e, monster := range enemy.Enemies.All(v.Frame) {
		if state, _ := monster.State(); (state == enemy.Chase || state == enemy.Attack) && sees(v, e, 12) {
			return true
		}
	}
	return false
}

// seesEnemyDown reports whether one lies in sight, and is neither carried nor falling.
func seesEnemyDown(v *present.View) bool {
	const drop = 3 // m
	f := v.Frame
	for e := range enemy.Enemies.All(f) {
		center := ragdoll.Center(f, e)
		if ragdoll.Owners.Has(f, e) && grab.Carrier(f, e) == 0 && f.Blocked(center, center.Sub(geom.Up(drop))) &&
			sees(v, e, 12) {
			return true
		}
	}
	return false
}

// enemyStatus says what an enemy is doing, to whom, and for how long.
func enemyStatus(f *world.Frame, e ecs.Entity) string {
	monster := enemy.Enemies.Get(f, e)
	if monster == nil {
		return ""
	}
	state, since := monster.State()
	text := state.Words()[state]
	if target := f.Name(enemy.Sense(f, e).Target); target != "" {
		text += " " + target
	}
	return fmt.Sprintf("%s · %.1f s", text, float32(f.Tick-since)*world.Dt)
}

func drawEnemySenses(c *debugdraw.Canvas) {
	f := c.Frame
	ring := func(center geom.Vec3, radius float32, name string, color debugdraw.Color) {
		c.Bold(color.Faded(0.7)).Circle(center, up, radius)
		across := c.Eye.Sub(center).Flat().Unit().Cross(up)
		c.Bold(color).Label(center.AddScaled(across, radius), fmt.Sprintf("%s %g m", name, radius))
	}
	for e, monster := range enemy.Enemies.All(f) {
		if !c.Shows(e) {
			continue
		}
		senses, config := enemy.Sense(f, e), enemy.Configs.Of(f, monster.Config)
		ring(senses.Home, config.AggroRange, "aggro", debugdraw.Gold)
		ring(senses.Home, config.DeaggroRange, "gives up", debugdraw.Blue)
		ring(f.Pose(e).Position, config.AttackRange, "attack", debugdraw.Red)
		c.Bold(debugdraw.Grey).Line(senses.Home, senses.Lookout)
		c.Bold(debugdraw.White).Label(player.Gaze(f, e).Position.Add(geom.Up(0.6)), enemyStatus(f, e))
		for other := range player.Players.All(f) {
			if !player.IsPlayer(f, other) || f.Pose(other).Position.Distance(senses.Home) > config.DeaggroRange {
				continue
			}
			color, text := debugdraw.Red, "hidden"
			if senses.Sees(other) {
				color, text = debugdraw.Green, "in sight"
			}
			c.Bold(color).Line(senses.Lookout, ragdoll.Center(f, other))
			c.Bold(color).Label(senses.Lookout.Lerp(ragdoll.Center(f, other), 0.5), text)
		}
	}
}
