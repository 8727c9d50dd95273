package feature

import (
	"fmt"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// enemyPresenter has what is peculiar to the dungeon's monster. monsterPresenter draws and sounds it.
var enemyPresenter = present.Presenter{
	Update: fume,
	Objective: func(f *world.Frame) string {
		if !isCrag(f) && (enemy.Enemies.Len(f) > 0 || f.ObjectiveComplete) {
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
		Draw: drawEnemySenses, Status: monsterStatus,
	}},
}

// fume blows steam out of the ears of one that is enraged.
func fume(v *present.View) {
	for e := range enemy.Enemies.All(v.Frame) {
		if !enemy.IsEnraged(v.Frame, e) || !beats(v, 0, 5) {
			continue
		}
		for _, side := range figure.Sides {
			out := v.Pose(e).Orientation.Rotate(geom.V(0.9*side, 0.44, 0))
			v.Emit(snort, present.State[monsterMemory](v, e).head.AddScaled(out, 0.3), out, 1)
		}
	}
}

// isCrag reports whether monsters are for the bucket, and not to be thrown off.
func isCrag(f *world.Frame) bool { return climb.Crags.Len(f) > 0 }

func holdsEnemy(v *present.View) bool {
	return !isCrag(v.Frame) && enemy.Enemies.Has(v.Frame, avatarLoad(v))
}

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

// monsterStatus says what a monster of any kind is doing, to whom, and for how long.
func monsterStatus(f *world.Frame, e ecs.Entity) string {
	status := monster.Monsters.Get(f, e)
	if status == nil {
		return ""
	}
	text := status.State.Words()[status.State]
	if target := f.Name(status.Target); target != "" {
		text += " " + target
	}
	return fmt.Sprintf("%s · %.1f s", text, float32(f.Tick-status.Since)*world.Dt)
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
		c.Bold(debugdraw.White).Label(player.Gaze(f, e).Position.Add(geom.Up(0.6)), monsterStatus(f, e))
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
