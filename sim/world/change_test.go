package world_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/terrain"
)

func wantRestorable(t *testing.T, f *world.Frame) {
	t.Helper()
	twin, err := snapshot.Restore(f.Library(), snapshot.Append(nil, f))
	if err != nil || twin.Checksum() != f.Checksum() {
		t.Fatalf("tick %d does not come back from its snapshot: %v", f.Tick, err)
	}
}

func TestWithoutItsBodyAThingIsStaticAndWithoutItsColliderItIsNotSolid(t *testing.T) {
	g := simtest.Arena(t).Prop("crate1", geom.Up(3)).Prop("crate2", geom.Up(5))
	g.Set("crate1.body", "null")
	g.Wait(2)
	g.WantAt("crate1", geom.Up(3), 0)
	g.WantAt("crate2", geom.Up(3.8), 0.02)

	g.Set("crate1.collider", "null")
	g.Wait(2)
	g.WantAt("crate2", geom.Up(0), 0.02)

	g.Set("crate1.collider", `{}`)
	g.Set("crate1.body", `{"mass": 5}`)
	g.Wait(2)
	g.WantAt("crate1", geom.Up(0.8), 0.03)
	g.Want(world.Colliders.Get(g.Frame(), g.Entity("crate1")).Shape == world.Hull, "its model is not its shape")
	wantRestorable(t, g.Frame())
}

func TestSetAndRemoveLeaveNothingBehindInThePhysics(t *testing.T) {
	f := simtest.Arena(t).Prop("crate", geom.Up(3)).Frame().Clone()
	before, crate := f.Physics.Counts(), f.Find("crate")
	e := f.Create(world.Name{}, geom.At(geom.Up(9)), 0)
	kinds := []ecs.Kind{world.Colliders, world.Bodies, world.Joints}
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		for range 2 { // The second replaces the first.
			world.Colliders.Set(f, e, *world.Colliders.Get(f, crate))
			world.Bodies.Set(f, e, world.Body{Velocity: geom.Up(2)})
			world.Joints.Set(f, e, world.Joint{Type: ecs.Some(world.Distance), To: crate, Axis: geom.Up(1)})
		}
		now := f.Physics.Counts()
		if now.Bodies != before.Bodies+1 || now.Shapes != before.Shapes+1 || now.Joints != 1 ||
			f.Physics.Velocity(f.Body(e)) != geom.Up(2) {
			t.Fatalf("with all three, the physics has %+v, and had %+v", now, before)
		}
		for _, i := range order {
			kinds[i].Remove(f, e)
			wantRestorable(t, f)
		}
		if now := f.Physics.Counts(); now != before {
			t.Errorf("after removing in the order %v, the physics has %+v, and had %+v", order, now, before)
		}
	}
}

func TestWhatHangsFromAThingStaysJoinedWhateverThatLoses(t *testing.T) {
	g := simtest.Void(t).Box("beam", geom.Up(9), geom.V(1, 1, 1), `"body": {"kinematic": true}`).
		Ball("bob", geom.Up(7), 0.2, `"body": {}, "joints": [{"type": "distance", "to": "beam"}]`)
	for _, edit := range [][2]string{{"body", "null"}, {"collider", "null"}, {"body", `{"kinematic": true}`}} {
		g.Set("beam."+edit[0], edit[1])
		g.Wait(0.5)
		g.WantAt("bob", geom.Up(7), 0.01)
		wantRestorable(t, g.Frame())
	}
	g.Fling("beam", geom.Up(1))
	g.Wait(1)
	g.WantAt("bob", geom.Up(8), 0.05)
}

func TestThePartsOfACompoundFollowItsBody(t *testing.T) {
	f := simtest.Void(t).Frame().Clone()
	box := world.Collider{Size: geom.V(1, 1, 1)}
	root := f.Create(world.Name{}, geom.At(geom.Up(9)), 0)
	part := f.Create(world.Name{}, geom.At(geom.V(2, 9, 0)), root)
	bob := f.Create(world.Name{}, geom.At(geom.V(2, 7, 0)), 0)
	for _, e := range []ecs.Entity{root, part, bob} {
		world.Colliders.Set(f, e, box)
	}
	world.Bodies.Set(f, bob, world.Body{GravityScale: 1})
	world.Joints.Set(f, bob, world.Joint{Type: ecs.Some(world.Distance), To: part, Axis: geom.Up(1)})
	rising := world.Body{Kinematic: true, Velocity: geom.Up(1)}
	for _, step := range []struct {
		change func()
		height float32
		bodies int
	}{
		{func() { world.Bodies.Set(f, root, rising) }, 10, 2},
		{func() { world.Bodies.Set(f, part, world.Body{Kinematic: true}) }, 10, 3},
		{func() { world.Bodies.Remove(f, part) }, 11, 2},
		{func() { world.Bodies.Remove(f, root) }, 11, 3},
		{func() { world.Bodies.Set(f, root, rising) }, 12, 2},
	} {
		step.change()
		for range 60 {
			f.Step(&world.Input{})
		}
		up, hangs := f.Pose(part).Position.Y, f.Pose(bob).Position.Y
		if geom.Abs(up-step.height) > 0.01 || geom.Abs(up-hangs-2) > 0.1 || f.Physics.Counts().Bodies != step.bodies {
			t.Fatalf("tick %d: the part is at %g m and the bob at %g m, in %+v", f.Tick, up, hangs, f.Physics.Counts())
		}
		wantRestorable(t, f)
	}
	f.Destroy(part)
	if f.Physics.Counts().Joints != 0 {
		t.Error("a joint to a part outlives it")
	}
}

func TestAnEntityAlwaysHasWhatItsComponentsNeed(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Box("post", geom.V(5, 1, 0), geom.V(1, 1, 1))
	for _, c := range [][3]string{
		{"player0.body", "null", `needs a "body"`},
		{"player0.player", "null", "until its player leaves"},
		{"post.mover", "{}", `needs a "body"`},
		{"post.light.range", "3", "set NAME.light to an object"},
		{"post.ragdoll_owner", "{}", "unknown component"},
	} {
		err := g.TrySet(c[0], c[1])
		g.Want(err != nil && strings.Contains(err.Error(), c[2]), "%s = %s gives %v, want %q", c[0], c[1], err, c[2])
	}
	f, avatar := g.Frame().Clone(), g.Entity("player0")
	world.Bodies.Remove(f, avatar)
	g.Want(!player.Players.Has(f, avatar) && !grab.Grabbers.Has(f, avatar), "what needs its body is still there")
	player.Players.Set(f, avatar, player.Player{})
	g.Want(world.Bodies.Has(f, avatar) && player.AllControls.Has(f, avatar), "what a player needs has not come")
	f.Step(&world.Input{})
	wantRestorable(t, f)
}

func TestAHoldEndsWhenEitherSideLosesItsPart(t *testing.T) {
	for _, path := range []string{"crate.body", "crate.grabbable", "player0.grabber"} {
		g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -1.5))
		g.Grab(0, "crate")
		g.Wait(1)
		g.WantHolder("crate", 0)
		g.Set(path, "null")
		g.WantLoose("crate")
		g.Set("crate.body", "{}")
		g.Wait(2)
		counts := g.Frame().Physics.Counts()
		g.Want(g.Center("crate").Y < 0.5 && counts.Joints == 0 && counts.IgnoredPairs == 0,
			"without %s, the crate is at %v, and the physics has %+v", path, g.Center("crate"), counts)
	}
}

func TestAFallenCharacterStandsUpWhenItLosesItsRagdoll(t *testing.T) {
	for what, lose := range map[string]func(*world.Frame, ecs.Entity){
		"ragdollable": func(f *world.Frame, e ecs.Entity) { ragdoll.Ragdollables.Remove(f, e) },
		"state":       func(f *world.Frame, e ecs.Entity) { ragdoll.Owners.Remove(f, e) },
		"limbs":       func(f *world.Frame, _ ecs.Entity) { f.Destroy(f.Find("player0/ragdoll")) },
		"hips' body":  func(f *world.Frame, e ecs.Entity) { world.Bodies.Remove(f, ragdoll.Core(f, e)) },
	} {
		f := simtest.Arena(t).Player(0, simtest.At(3, 0)).Frame().Clone()
		e, entities := f.Avatar(0), f.Stores().Len()
		ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: e, Active: true})
		lose(f, e)
		f.Step(&world.Input{})
		if ragdoll.Owners.Has(f, e) || !f.Physics.Enabled(f.Body(e)) || f.Stores().Len() != entities ||
			f.Pose(e).Position.Distance(simtest.At(3, 0)) > 0.3 {
			t.Errorf("without its %s it is at %v, among %d entities", what, f.Pose(e).Position, f.Stores().Len())
		}
	}
}

func TestAMoverStartsWhereItIsAddedAndStopsWhereItIsRemoved(t *testing.T) {
	g := simtest.Void(t).Box("lift", geom.V(5, 1, 0), geom.V(1, 1, 1), `"body": {"kinematic": true}`)
	g.Set("lift.mover", `{"offset": [0, 2, 0], "time": 2, "pause": 0, "phase": 0.25}`)
	g.WantAt("lift", geom.V(5, 2, 0), 0.05)
	g.Wait(0.5)
	g.Set("lift.mover", "null")
	there := g.Position("lift")
	g.Wait(1)
	g.Want(there.Y > 2.5 && g.Position("lift") == there, "it went from %v to %v", there, g.Position("lift"))
}

func TestSpawnKeepsNamesUnique(t *testing.T) {
	f := simtest.Arena(t).Box("a/plank3", geom.Up(9), geom.V(1, 1, 1)).Frame().Clone()
	bridge, err := f.FindPrefab("rope_bridge")
	if err != nil {
		t.Fatal(err)
	}
	a := world.Name{Instance: f.Library().Intern("a")}
	first := f.Spawn(bridge, a, geom.At(geom.Up(20)), 0)
	f.Spawn(bridge, a, geom.At(geom.Up(30)), 0)
	unnamed := f.Spawn(bridge, world.Name{}, geom.At(geom.Up(40)), 0)
	if f.Name(first) != "a" || f.Name(unnamed) != "rope_bridge" {
		t.Errorf("free names became %q and %q", f.Name(first), f.Name(unnamed))
	}
	for e := range f.Stores().All() {
		if f.Find(f.Name(e)) != e {
			t.Errorf("%q is another's name too", f.Name(e))
		}
	}
	before := f.Checksum()
	if f.Spawn(0, a, geom.At(geom.Vec3{}), 0) != 0 || f.Checksum() != before {
		t.Error("an unset prefab made something")
	}
}

func TestEveryBuiltInPrefabCanBeSpawnedAndAddsNoFile(t *testing.T) {
	g := simtest.Arena(t).CoarseNavmesh()
	f, files := g.Frame().Clone(), len(g.Assets().Files())
	for _, name := range g.Assets().BuiltIn() {
		spawn := world.Command{Kind: world.Set, Path: "new.spawn", Value: `{"prefab": "` + name + `"}`}
		if refused := f.Step(&world.Input{Commands: []world.Command{spawn}}); refused != nil {
			t.Errorf("%s: %v", name, refused[0].Cause)
		}
		f.Destroy(f.Find("new"))
	}
	g.Want(len(g.Assets().Files()) == files, "the level's files have changed")
}

func TestSceneryThatIsGivenABodyFalls(t *testing.T) {
	g := simtest.Arena(t).Prop("pillar", geom.V(-4, 2, 0))
	g.Set("pillar.body", "{}")
	g.Set("other.spawn", `{"prefab": "pillar", "position": [4, 2, 0], "components": {"body": {}}}`)
	g.Wait(2)
	g.WantAt("pillar", simtest.At(-4, 0), 0.05)
	g.WantAt("other", simtest.At(4, 0), 0.05)
}

func TestAListedPrefabCanBeSpawnedAndLeavesTheChecksumAlone(t *testing.T) {
	tile := terrain.MeshTile(t)
	load := func(prefabs string) (*world.Frame, error) {
		return simtest.Tumbledown().FromText("my.json", []byte("{\n"+prefabs+`"entities": []}`)).Load(1)
	}
	spawn := world.Command{Kind: world.Set, Path: "new.spawn", Value: `{"prefab": ` + strconv.Quote(tile) + `}`}
	plain, _ := load("")
	listing, err := load(`"prefabs": ["enemy", ` + strconv.Quote(tile) + `],`)
	if err != nil || listing.Checksum() != plain.Checksum() {
		t.Fatalf("the list changes the level: %v", err)
	}
	if err := plain.Apply(spawn); err == nil || !strings.Contains(err.Error(), `listed in its "prefabs"`) {
		t.Errorf("with no list, it gives %v", err)
	}
	if err := listing.Apply(spawn); err != nil || !world.Colliders.Has(listing, listing.Find("new")) {
		t.Errorf("with the list, it gives %v", err)
	}
	for list, want := range map[string]string{
		`"crate"`: "a list", `["crat"]`: `the nearest is "crate"`, `[7]`: "text", `["gone.glb"]`: "gone.glb",
	} {
		_, err := load(`"prefabs": ` + list + ",")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "my.json:2") {
			t.Errorf("%s gives %v, want its line and %q", list, err, want)
		}
	}
}

func TestHandlersMaySpawnAndDestroy(t *testing.T) {
	seeds := ecs.NewComponent[struct{}]("seed", "")
	sprout := func(f *world.Frame, e ecs.Entity) {
		bridge, _ := f.FindPrefab("rope_bridge")
		f.Spawn(bridge, world.Name{}, f.Pose(e), 0)
		f.Destroy(e)
	}
	g := simtest.Void(t).Extend(world.System{
		Name: "seed", Components: []ecs.Kind{seeds}, Handlers: []world.Handler{world.OnAdd(seeds, sprout)},
	}).Prop("crate", geom.Up(9))
	g.Set("crate.seed", "{}")
	g.Set("lock.spawn", `{"prefab": "rope_bridge", "position": [0, 20, 0], "components": {"seed": {}}}`)
	planks := slices.Collect(g.Frame().Family(g.Entity("rope_bridge")))
	g.Want(g.Frame().Stores().Len() == 2*len(planks), "there are %d entities", g.Frame().Stores().Len())
	wantRestorable(t, g.Frame())
}
