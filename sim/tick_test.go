package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/impact"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestSystemsRunInTheOrderOfTheirConfig(t *testing.T) {
	systems, err := simtest.Void(t).Frame().InspectConfig("systems")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"physics", "navigation", "player", "look", "stamina", "ground_tracker", "movement", "kcc",
		"carried_collisions", "launched", "jump_pad", "rotating_obstacle", "fall", "grab", "leash",
		"enemy", "ragdoll", "door", "impact_ragdoll", "attack", "sleep_zone",
	}
	var got []string
	for _, item := range systems.Items {
		if slices.Contains(want, item.Name) {
			got = append(got, item.Name)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestPhysicsRunsFirstSixtyTimesASecond(t *testing.T) {
	g := simtest.Arena(t).Player(0, geom.Vec3{})
	g.Move(0, 1, 0)
	g.Step(1)
	g.Want(g.Position("player0").X == 0 && g.Velocity("player0").X > 0,
		"the first tick's move does not come after its physics")
	g.Wait(0.5)
	from := g.Position("player0")
	g.Step(60)
	g.WantAt("player0", from.Add(geom.V(4, 0, 0)), 0.001)
}

func TestALevelOrACommandSwitchesASystem(t *testing.T) {
	g := simtest.Arena(t).Config("systems", `"movement": false`).Player(0, geom.Vec3{}).Prop("crate", geom.V(5, 50, 0))
	g.Move(0, 1, 0)
	g.Wait(0.5)
	g.WantAt("player0", geom.Vec3{}, 0.001)
	g.Set("config.systems.movement", "true")
	g.Wait(0.5)
	g.WantBetween("the way walked", g.Position("player0").X, 1.7, 2)

	g.Set("config.systems.physics", "false")
	from := g.Position("crate")
	g.Wait(0.5)
	g.WantAt("crate", from, 0)
}

func TestSystemsActOnOneAnotherThroughSignals(t *testing.T) {
	for _, c := range []struct {
		off  string
		down bool
	}{{"door", true}, {"ragdoll", false}} {
		g := simtest.Arena(t).Config("systems", fmt.Sprintf("%q: false", c.off)).
			Player(0, simtest.At(0, 1.2)).Player(1, geom.Vec3{}).Prop("crate", simtest.At(0, -2))
		g.Grab(1, "crate")
		g.WantHolder("crate", 1)
		g.Kick(0)
		g.Want(g.Down("player1") == c.down, "with %s off, SetRagdoll is heard: %v", c.off, !c.down)
		g.WantLoose("crate")
	}
}

func listen[T any](signal *world.Signal[T], name string, heard map[string]bool) world.Handler {
	return signal.Handle(func(*world.Frame, T) { heard[name] = true })
}

func TestAnySystemCanHearTheGamesSignals(t *testing.T) {
	heard := map[string]bool{}
	ear := world.System{Name: "ear", Handlers: []world.Handler{
		listen(ragdoll.SetRagdoll, "SetRagdoll", heard), listen(grab.DropHeld, "DropHeld", heard),
		listen(grab.ReleaseGrabbed, "ReleaseGrabbed", heard), listen(agent.MoveAgent, "MoveAgent", heard),
		listen(monster.Death, "Death", heard),
	}}
	g := simtest.Void(t).Extend(ear).Box("floor", geom.Up(-0.5), geom.V(12, 1, 12)).Player(0, simtest.At(0, 4)).
		Prop("enemy", geom.Vec3{})
	g.UntilEvent("ragdoll_changed", "player0", 3)
	g.Put("enemy", geom.V(20, -19, 0))
	g.UntilEvent("game_over", "enemy", 1)
	g.Want(len(heard) == len(ear.Handlers), "it heard only %v", heard)
}

func TestNothingIsLeftHalfDoneByASystemThatIsSwitchedOff(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.2)).Prop("dummy", geom.Vec3{}).Prop("crate", simtest.At(2, 1.2))
	g.Kick(0)
	g.Set("config.systems.ragdoll", "false")
	g.WantUp("dummy")

	g.Aim(0, "crate")
	g.Hold(0, world.Grab)
	g.Step(1)
	g.Look(0, -90, 0)
	g.Set("config.systems.player", "false")
	g.Wait(0.5)
	g.WantEvents("grabbed", "", 1)
	g.WantHolder("crate", 0)

	g.Set("config.systems.grab", "false")
	g.Wait(1.5)
	g.WantNear("the crate's height", g.Position("crate").Y, 0, 0.01)
}

func TestEachEventShowsOnceAndSyncedOnesWaitToBeVerified(t *testing.T) {
	predicted := []world.EventKind{
		grab.Grabbed, grab.Dropped, attack.Began, attack.Hit, impact.ObjectImpact, impact.RagdollImpact,
		movement.Jumped, ground.Landed, jumppad.Launched,
	}
	synced := []world.EventKind{ragdoll.Changed, door.Changed, fall.Respawned, world.GameMessage, objective.GameOver}
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.2)).Prop("dummy", geom.Vec3{}).Prop("crate", simtest.At(2, 1.2)).
		Trigger("pad", simtest.At(20, 0), geom.V(2, 0.2, 2), `"jump_pad": {}`).
		Trigger("goal", simtest.At(20, -8), geom.V(2, 2, 2), `"goal": {}`).
		Box("door", geom.V(-20, 1, 0), geom.V(2, 2, 0.2), `"body": {"kinematic": true}`).
		Box("lock", simtest.At(-25, 0), geom.V(1, 1, 1), `"lock": {"door": "door"}`).
		Ball("key", geom.V(-25, 2, 0), 0.1, `"body": {}, "key": {}`)

	// As on a client whose server is three ticks behind, each tick is predicted three times and then verified.
	const lag = 3
	var gate world.EventGate
	var frames []*world.Frame
	early, late := map[world.EventKind]int{}, map[world.EventKind]int{}
	g.Watch(func() {
		frames = append(frames, g.Frame().Clone())
		if len(frames) > lag {
			for _, event := range gate.Admit(nil, frames[0], true) {
				late[event.Kind]++
			}
			frames = frames[1:]
		}
		for _, f := range frames {
			for _, event := range gate.Admit(nil, f, false) {
				g.Want(event.Tick == g.Frame().Tick, "%v of tick %d shows late", event.Kind, event.Tick)
				early[event.Kind]++
			}
		}
	})
	g.Kick(0)
	g.Grab(0, "crate")
	g.Press(0, world.Jump)
	g.Wait(0.5)
	g.Press(0, world.Grab)
	g.Wait(1)
	g.Put("player0", geom.Up(-30))
	g.Put("player0", simtest.At(20, 0))
	g.Wait(3)

	for _, kind := range slices.Concat(predicted, synced) {
		want, got := [2]int{len(g.Events(kind.String(), "")), 0}, [2]int{early[kind], late[kind]}
		if slices.Contains(synced, kind) {
			want = [2]int{0, want[0]}
		}
		g.Want(got == want && want != [2]int{}, "%v shows %v times, predicted and verified, want %v", kind, got, want)
	}
}

func TestAStackOfTenCratesStandsForAMinute(t *testing.T) {
	g := simtest.Arena(t).Settings(`"sleep": false`)
	for i := range 10 {
		g.Prop(fmt.Sprint("crate", i), geom.Up(0.8*float32(i)))
	}
	g.Wait(60)
	g.WantAt("crate9", geom.Up(7.2), 0.03)
	g.WantNear("the top crate's speed", g.Velocity("crate9").Length(), 0, 0.005)
	g.WantEvents("object_impact", "", 0)
}

func TestABrawlAllocatesNothingOnceWarm(t *testing.T) {
	g := simtest.Arena(t).CoarseNavmesh().Config("attack", `"push_speed": 2`).Config("ragdoll", `"down_time": 1.5`).
		Config("enemy", `"aggro_range": 0`).
		Player(0, simtest.At(0, 1.2)).Prop("dummy", geom.Vec3{}).Prop("enemy", simtest.At(0.75, 0.3)).
		Prop("crate", simtest.At(-0.8, 0))
	start, f := g.Frame(), g.Frame().Clone()
	dummy := g.Entity("dummy")
	input := new(world.Input)
	seen := map[world.EventKind]int{}
	buttons := map[world.Tick]action.Buttons{5: world.Kick, 70: world.Grab, 110: world.Jump, 180: world.Kick}
	brawl := func() {
		for f.CopyFrom(start); f.Tick < 360; {
			yaw, pitch := geom.YawPitch(ragdoll.Center(f, dummy).Sub(player.Gaze(f, f.Avatar(0)).Position))
			input.Players[0].Buttons = buttons[f.Tick]
			input.Players[0].SetLook(yaw/geom.Degree, pitch/geom.Degree)
			if f.Tick > 70 {
				input.Players[0].SetLook(0, 0)
			}
			f.Step(input)
			for _, event := range f.Events() {
				seen[event.Kind]++
			}
		}
	}
	brawl()
	g.Want(seen[ragdoll.Changed] >= 4 && seen[grab.Grabbed] == 1 &&
		seen[grab.Dropped] == 1, "the brawl had only %v", seen)
	g.WantNear("the allocations", float32(testing.AllocsPerRun(1, brawl)), 0, 0)
}
