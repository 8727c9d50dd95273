package feature

import (
	"slices"
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/internal/crash"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestTheFeedTellsWhatFriendsDo(t *testing.T) {
	g := simtest.Void(t).Settings(`"fall_y": -3`).Box("floor", geom.Up(-0.5), geom.V(6, 1, 6)).
		Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(0, 0)).Prop("crate", simtest.At(0.8, 0))
	v, _ := follow(g, func(c *present.Context) { c.Players[0].Name = "100%d ##Ada" })
	var posts []string
	g.Watch(func() { posts = append(posts, v.Output().Posts...) })
	g.Kick(0)
	g.UntilEvent("fall_respawned", "player1", 4)
	g.Want(slices.Equal(posts, []string{"100%d ##Ada sent Player 2 flying", "Player 2 fell off"}), "it tells %q", posts)
	g.Want(present.State[falls](v, v.Avatar).respawned == 0, "another's respawn darkens the screen")
}

func TestAMessageDoesNotComeRoundAgainAfterARestart(t *testing.T) {
	g := simtest.Void(t)
	start := g.Frame().Clone()
	g.Step(30)
	v := present.NewView(Presenters)
	message := world.Event{Kind: world.GameMessage, Text: "The door is unlocked", Tick: 30}
	v.Update(present.Context{Previous: g.Frame(), Frame: g.Frame(), Blend: 1, Events: []world.Event{message}})
	g.Want(slices.Contains(presenttest.DrawHUD(v).Texts, message.Text), "there is no message")
	for _, f := range []*world.Frame{start, g.Frame()} {
		v.Update(present.Context{Previous: f, Frame: f, Blend: 1})
		g.Want(len(presenttest.DrawHUD(v).Texts) == 0, "at tick %d after the restart, it shows again", f.Tick)
	}
}

func TestThePromptsSayWhatAPressWouldDoNow(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2)).Player(1, simtest.At(9, 0))
	v, look := follow(g)
	want := func(texts ...string) {
		t.Helper()
		got := presenttest.DrawHUD(v).Texts
		g.Want(slices.Equal(got, texts), "the HUD says %q, want %q", got, texts)
	}
	g.Step(1)
	look(0, -30, 1)
	want("grab", "Grab")
	g.Grab(0, "crate")
	want("kick", "Throw", "grab", "Drop")
	g.Press(0, world.Grab)
	g.Put("crate", simtest.At(0, -9))
	g.Put("player1", simtest.At(0, -1.2))
	look(0, 10, 1)
	want("Player 2", "kick", "Kick")
	g.Put("player1", simtest.At(0, 1.2))
	g.Kick(1)
	want("Knocked down!", "jump", "Tap to struggle up")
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
		if got := Presenters.Objective(g.Frame()); got != want {
			t.Errorf("the objective is %q, want %q", got, want)
		}
	}
}

func TestChatShowsInTheFeedAndOverTheHeadOfASpeakerWhoIsInSight(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(0, -6)).Player(2, simtest.At(0, 6))
	v, _ := follow(g)
	g.Step(1)
	texts := presenttest.DrawHUD(v,
		present.ChatLine{Player: 1, Name: "Bo", Text: "earlier", Left: 1},
		present.ChatLine{Player: 1, Name: "Bo", Text: "ahead", Left: 2},
		present.ChatLine{Player: 2, Name: "Bo", Text: "behind", Left: 2}).Texts
	want := []string{"Player 2", "ahead", "2", "Bo", "earlier", "3", "behind"}
	g.Want(slices.Equal(texts, want), "the HUD says %q", texts)
}

func TestTheSandboxHasNothingToWinAndShowsNoObjective(t *testing.T) {
	g := simtest.Level(t, "sandbox", 1)
	g.Want(Presenters.Objective(g.Frame()) == "", "it says %q", Presenters.Objective(g.Frame()))
}

func TestOnACragTheDungeonsMonsterIsNotToBeThrownOff(t *testing.T) {
	g := simtest.Arena(t).Prop("enemy", geom.Vec3{}).Prop("crag_lift", geom.V(0, 0, 6))
	g.Want(Presenters.Objective(g.Frame()) == "", "it says %q", Presenters.Objective(g.Frame()))
}

func TestTheHUDCountsTheTasksThatAGoalWaitsFor(t *testing.T) {
	g := simtest.Level(t, "course", 1)
	v, _ := follow(g)
	for place, want := range [][2]string{{"spawn0", "0 of 10"}, {"flag_ice", "1 of 10"}, {"goal", "Not yet: 9 to go"}} {
		g.Put("player0", g.Position(want[0]))
		g.Step(10)
		texts := presenttest.DrawHUD(v).Texts
		g.Want(slices.Contains(texts, want[1]), "at place %d the HUD says %q", place, texts)
	}
}

func TestNoComponentThatIsTakenOffACharacterCrashesThePresenters(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(0, -1.2)).
		Entry(`{"name": "ogre", "prefab": "ogre", "position": [3, 0, -4]}`)
	g.Step(2)
	up := g.Frame().Clone()
	g.Kick(0)
	g.Wait(0.5)
	g.WantDown("player1")
	for _, start := range []*world.Frame{up, g.Frame()} {
		for _, name := range []string{"player0", "player1", "ogre"} {
			for _, kind := range start.Stores().Kinds() {
				f, path := start.Clone(), name+"."+start.Library().Game().NameOf(kind)
				if !f.Stores().Has(f.Find(name), kind) ||
					f.Apply(world.Command{Kind: world.Set, Path: path, Value: "null"}) != nil {
					continue
				}
				if err := crash.Guard(func() error { return showToEach(g, start, f) }); err != nil {
					t.Errorf("with no %s: %v\n%s", path, err, crash.Stack(err))
				}
			}
		}
	}
}

// showToEach runs every stage and every hint, as each of two players and as somebody who watches them.
func showToEach(g *simtest.Game, previous, f *world.Frame) error {
	for number := range 2 {
		seen := present.Context{Level: g.Assets(), Previous: previous, Frame: f, Blend: 1, Elapsed: world.Dt}
		playing, watching := seen, seen
		playing.Avatar = f.Avatar(number)
		watching.Spectator = &present.Spectator{Followed: f.Avatar(number)}
		for _, c := range []present.Context{playing, watching} {
			v := present.NewView(Presenters)
			v.Update(c)
			v.Draw()
			presenttest.DrawHUD(v)
			for _, hint := range Presenters.Hints() {
				if v.Avatar != 0 && hint.Doing != nil {
					hint.Doing(v)
				}
				if v.Avatar != 0 && !v.AvatarDown {
					hint.Due(v)
				}
			}
		}
	}
	return nil
}
