package hints

import (
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/world"
)

// lessons are in order of urgency.
var lessons = [...]Lesson{
	{Control: Kick, Words: "Carry the monster to an edge, and throw it off", due: func(p *pupil) bool {
		return enemy.Enemies.Has(p.f, p.load)
	}},
	{Control: Grab, Words: "Quick, grab the monster while it is down", due: func(p *pupil) bool {
		return p.load == 0 && p.monsterLies()
	}},
	{Control: Kick, Words: "Kick the monster before it swings", due: (*pupil).isHunted, doing: (*pupil).monsterLies},
	{Words: "Carry the key to the lock", due: func(p *pupil) bool {
		return door.Keys.Has(p.f, p.load) && ShutLock(p.f, p.feet) != 0
	}},
	{Control: Move, Words: "Walk", due: always, doing: (*pupil).walks, takes: 0.7},
	{Control: Look, Words: "Look around", due: always, doing: func(p *pupil) bool { return p.turned }, takes: 0.15},
	{Control: Jump, Words: "Jump up", due: (*pupil).facesLedge, doing: (*pupil).jumps},
	{Control: Kick, Words: "Aim, and throw it", due: (*pupil).holdsJunk, doing: func(p *pupil) bool {
		return p.held && p.kicks()
	}},
	{Control: Grab, Words: "Take the light: it is dark ahead", due: (*pupil).needsLight, doing: (*pupil).holdsLight},
	{Words: "Throw something at the key, or climb up to it", due: (*pupil).isUnderKey},
	{Words: "It is locked. Find the key", due: (*pupil).isAtLock},
	{
		Control: Grab, Words: "Look at something loose, and pick it up", due: (*pupil).isNearProp,
		doing: func(p *pupil) bool { return p.load != 0 },
	},
	{
		Control: Kick, Words: "Walk up to someone, and kick them over", due: (*pupil).isNearSomeone,
		doing: func(p *pupil) bool { return !p.held && p.kicks() },
	},
	{
		Control: Sprint, Words: "Hold to sprint", due: func(p *pupil) bool { return p.walked > longWalk && p.walks() },
		doing: (*pupil).sprints, takes: 0.4,
	},
}

const longWalk = 8 // s

func always(*pupil) bool { return true }

func (p *pupil) kicks() bool { return attack.Swings.Has(p.f, p.avatar) }

func (p *pupil) sprints() bool { return p.walks() && p.controls.Down(world.Sprint) }
