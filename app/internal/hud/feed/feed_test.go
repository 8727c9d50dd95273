package feed

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func texts(n *News) (all []string) {
	for _, l := range n.Feed {
		all = append(all, l.Text)
	}
	return all
}

func TestTheFeedTellsWhatFriendsDoAndThenForgets(t *testing.T) {
	g := simtest.Void(t).Settings(`"fall_y": -3`).Box("floor", geom.Up(-0.5), geom.V(6, 1, 6)).
		Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(0, 0)).Prop("crate", simtest.At(0.8, 0))
	var n News
	names := [world.MaxPlayers]string{"100%d ##Ada"}
	g.Watch(func() {
		for _, event := range g.Frame().Events() {
			n.Present(event, g.Entity("player0"))
		}
		n.Update(g.Frame(), &names, float32(g.Frame().Tick)*world.Dt)
	})
	n.Post("Bo joined")
	g.Kick(0)
	g.UntilEvent("fall_respawned", "player1", 4)
	want := []string{"Bo joined", "100%d ##Ada sent Player 2 flying", "Player 2 fell off"}
	g.Want(slices.Equal(texts(&n), want) && n.RespawnTick == 0, "the feed is %q, and the screen went dark at tick %d",
		texts(&n), n.RespawnTick)
	g.Wait(FeedSeconds + 0.1)
	g.Want(len(n.Feed) == 0, "it still shows %q", texts(&n))
}

func TestAFloodOfPostsKeepsTheLatest(t *testing.T) {
	var n News
	for _, text := range "abcdefgh" {
		n.Post(string(text))
	}
	n.Update(simtest.Void(t).Frame(), &unnamed, 0)
	if !slices.Equal(texts(&n), []string{"d", "e", "f", "g", "h"}) {
		t.Errorf("the feed is %q", texts(&n))
	}
}

func TestAMessageDoesNotComeRoundAgainAfterARestart(t *testing.T) {
	g := simtest.Void(t)
	start := g.Frame().Clone()
	g.Step(30)
	var n News
	n.Present(world.Event{Kind: world.GameMessage, Text: "The door is unlocked", Tick: 30}, 0)
	n.Update(g.Frame(), &unnamed, 0)
	g.Want(n.Message != "", "there is no message")
	n.Update(start, &unnamed, 0)
	g.Want(n.Message == "", "after the restart it waits to show %q", n.Message)
}

func TestWithNoWordsOfItsOwnTheObjectiveFollowsFromTheLevel(t *testing.T) {
	for want, g := range map[string]*simtest.Game{
		"":                              simtest.Arena(t),
		"Dance":                         simtest.Arena(t).Settings(`"objective": "Dance"`).Prop("enemy", geom.Vec3{}),
		"Throw the monster off the map": simtest.Arena(t).Prop("enemy", geom.Vec3{}),
		"Reach the goal": simtest.Arena(t).Trigger("goal", geom.Up(1), geom.V(2, 2, 2), `"goal": {}`).
			Player(0, geom.Vec3{}),
	} {
		g.Step(5)
		if Objective(g.Frame()) != want {
			t.Errorf("the objective is %q, want %q", Objective(g.Frame()), want)
		}
	}
}
