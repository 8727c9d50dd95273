package bot_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/bot"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// match is a level that bots play. Each has a crowd of its own, as on a machine of its own.
type match struct {
	f      *world.Frame
	bots   []*bot.Crowd
	events map[string]int
}

func inYard(t *testing.T, players int, skills ...bot.Skill) *match {
	t.Helper()
	m := &match{f: simtest.Level(t, "crag_yard", players).Frame().Clone(), events: map[string]int{}}
	for _, skill := range skills {
		m.bots = append(m.bots, bot.NewCrowd(1, skill))
	}
	return m
}

func (m *match) set(t *testing.T, path, value string) {
	t.Helper()
	testenv.Must(t, m.f.Apply(world.Command{Kind: world.Set, Path: path, Value: value}))
}

// playUntil plays until there has been an event, or for some seconds, and reports whether there has.
func (m *match) playUntil(event string, seconds float32) bool {
	for end := m.f.After(seconds); m.f.Tick < end && m.events[event] == 0; {
		var input world.Input
		for number, crowd := range m.bots {
			input.Players[number] = crowd.Input(m.f, number)
		}
		m.f.Step(&input)
		for _, e := range m.f.Events() {
			m.events[e.Kind.String()]++
		}
	}
	return m.events[event] > 0
}

func TestTeamBotsWinACragWithItsGold(t *testing.T) {
	for players := 1; players <= 2; players++ {
		m := inYard(t, players, []bot.Skill{bot.Team, bot.Team}[:players]...)
		m.playUntil("climb_ended", 400)
		if end, _ := climb.Status(m.f); end.Result != climb.Won || end.Gold < 100 || end.Ropes != climb.Ropes {
			t.Errorf("%d bots ended with %+v", players, end)
		}
	}
}

func TestTwoTeamBotsOpenACageByItsPlates(t *testing.T) {
	m := inYard(t, 2, bot.Team, bot.Team)
	m.set(t, "config.systems.enemy", "false")
	for range 80 {
		m.playUntil("nothing", 1)
		if m.f.On(m.f.Find("cage")) {
			return
		}
	}
	t.Errorf("it is still shut, after %v", m.events)
}

func TestKicksAloneMoveNoLift(t *testing.T) {
	m := inYard(t, 1, bot.Kick)
	if m.playUntil("lift_rose", 60) || m.events["attack_hit"] < 5 {
		t.Errorf("the events were %v", m.events)
	}
}

func TestATeamBotThatCannotKickPlaysOn(t *testing.T) {
	m := inYard(t, 1, bot.Team)
	m.set(t, "player0.attacker", "null")
	m.set(t, "config.climb.calm_time", "0") // There is no time for gold, so it hunts at once.
	m.set(t, "config.climb.slabs", "20")
	m.playUntil("nothing", 20)
	if m.events["grabbed"] == 0 {
		t.Errorf("it took nothing to throw: the events were %v", m.events)
	}
}

func TestATeamBotPullsAFriendOutOfTheBucket(t *testing.T) {
	m := inYard(t, 2, bot.Team)
	m.set(t, "config.systems.enemy", "false")
	m.playUntil("crag_started", 1)
	m.set(t, "player1.position", "[60, -30, 0]")
	if !m.playUntil("rescued", 19) {
		t.Errorf("the events were %v", m.events)
	}
}

// A load that is too heavy to lift comes off the hands by itself, on the floor. One that two can lift does not.
func TestTeamBotsWhoCanLiftAFriendOutOfTheBucketPutThemDown(t *testing.T) {
	for bots, strength := range map[int]string{1: "120", 2: "60"} {
		m := inYard(t, bots+1, bot.Team, bot.Team)
		m.bots = m.bots[:bots]
		m.set(t, "config.systems.enemy", "false")
		m.playUntil("crag_started", 1)
		m.set(t, "config.grab.strength", strength)
		crag, _ := climb.Status(m.f)
		for number, x := range []float32{-0.5, 0.5}[:bots] {
			m.set(t, fmt.Sprintf("player%d.position", number), simtest.JSON(crag.Lip.Apply(geom.V(x, 0, 2))))
		}
		m.set(t, fmt.Sprintf("player%d.position", bots), "[60, -30, 0]")
		if !m.playUntil("rescued", 15) || m.events["grabbed"] < bots {
			t.Errorf("with %d, the events were %v", bots, m.events)
		}
	}
}

func TestATeamBotWaitsOnTheLiftForAFriend(t *testing.T) {
	m := inYard(t, 2, bot.Team)
	m.set(t, "config.systems.enemy", "false")
	m.set(t, "config.climb.calm_time", "10")
	m.set(t, "config.climb.slabs", "3")
	m.playUntil("crag_started", 1)
	crag, _ := climb.Status(m.f)
	m.set(t, "player1.position", simtest.JSON(crag.Lip.Apply(geom.V(0, 0, 2))))
	m.set(t, "weight.spawn", `{"prefab": "crate", "components": {"body": {"mass": 500}}, "position": `+
		simtest.JSON(crag.Lip.Apply(geom.V(0, -1, -1.8)))+`}`)
	if m.playUntil("lift_rose", 20) {
		t.Fatal("it left with time to spare")
	}
	if !m.playUntil("lift_rose", 8) {
		t.Error("it let the lift fall, with ropes to spare")
	}
}

func TestOutsideAClimbATeamBotFollowsItsFriend(t *testing.T) {
	g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(30, 1, 10)).
		Player(0, simtest.At(-10, 0)).Player(1, simtest.At(10, 0))
	m := &match{f: g.Frame().Clone(), events: map[string]int{}, bots: []*bot.Crowd{bot.NewCrowd(1, bot.Team)}}
	m.playUntil("nothing", 6)
	if apart := m.f.Center(m.f.Avatar(0)).Distance(m.f.Center(m.f.Avatar(1))); apart > 4 || apart < 2 {
		t.Errorf("they are %g m apart", apart)
	}
}
