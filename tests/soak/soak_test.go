package soak

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var (
	firstSeed = flag.Int("first-seed", 1, "the first seed to play")
	seeds     = flag.Int("seeds", 1, "how many seeds to play in each level")
	minutes   = flag.Float64("minutes", 1, "how long each lasts; a crag gets a third, as there are many")
)

const players, deepestRollback = 4, 8

func TestBotsBreakNothing(t *testing.T) {
	for _, name := range simtest.Tumbledown().Levels() {
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) { soak(t, name, uint64(seed)) })
		}
	}
}

func soak(t *testing.T, level string, seed uint64) {
	t.Helper()
	f := simtest.Level(t, level, players).Frame()
	crowd := bot.NewCrowd(seed, bot.Wander)
	random := geom.Random(seed)
	rollback := sim.NewRollbackCheck(f, deepestRollback)
	length := world.Ticks(float32(*minutes * 60))
	if climb.Crags.Len(f) > 0 {
		length /= 3
		f.Step(&world.Input{}) // The bucket and the finds come now, and never again.
		rollback.Record(f, &world.Input{})
	}
	watch := newWatch(f)
	events := map[string]int{}
	for range length {
		input := world.Input{Commands: mischief(f, &random)}
		crowd.Fill(f, &input)
		if refused := f.Step(&input); len(refused) > 0 {
			t.Fatalf("tick %d: %v", f.Tick, refused[0].Cause)
		}
		rollback.Record(f, &input)
		err := watch.check(f)
		if err == nil && random.Below(deepestRollback) == 0 {
			err = rollback.Verify(1 + random.Below(deepestRollback))
		}
		if err != nil {
			t.Fatalf("tick %d: %v", f.Tick, err)
		}
		for _, event := range f.Events() {
			events[event.Kind.String()]++
		}
	}
	t.Log(events)
	if events["grabbed"] == 0 || events["ragdoll_changed"] == 0 {
		t.Error("the bots grabbed or knocked down nothing, so this proved little")
	}
}

// mischief now and then has a player leave or come back, or puts one beside some body. Random bots
// would never get past the first locked door by themselves.
func mischief(f *world.Frame, random *geom.Random) []world.Command {
	number := random.Below(players)
	switch roll := random.Below(3600); {
	case roll < 30:
		return []world.Command{{Kind: world.Join, Player: number}}
	case roll < 31:
		return []world.Command{{Kind: world.Leave, Player: number}}
	case roll > 38:
		return nil
	}
	pick := random.Below(world.Bodies.Len(f))
	for e := range world.Bodies.All(f) {
		pick--
		if pick >= 0 {
			continue
		}
		place, onMesh := f.OnNavmesh(f.Pose(e).Position, 3)
		avatar := f.Avatar(number)
		if avatar == 0 || ragdoll.Owners.Has(f, avatar) || !onMesh {
			return nil
		}
		if spot, free := f.FreeSpot(avatar, place, place.Add(geom.Up(1))); free {
			return []world.Command{{Kind: world.Set, Path: f.Name(avatar) + ".position", Value: simtest.JSON(spot)}}
		}
		break
	}
	return nil
}

// watch knows what the level began with, and what its spawners have made.
type watch struct{ original map[ecs.Entity]bool }

func newWatch(f *world.Frame) watch {
	w := watch{map[ecs.Entity]bool{}}
	for e := range f.Stores().All() {
		w.original[e] = !strings.HasPrefix(f.Name(e), "player")
	}
	return w
}

func (w watch) check(f *world.Frame) error {
	kinds := f.Stores().Kinds()
	spawned := kinds[slices.IndexFunc(kinds, func(kind ecs.Kind) bool { return kind.Name() == "spawned_by" })]
	bodies, joints := 0, 0
	for e, node := range world.Nodes.All(f) {
		if f.Body(e) != 0 {
			bodies++
		}
		for _, joint := range world.Joints.Of(f, e) {
			if joint.To == 0 || f.Stores().Alive(joint.To) {
				joints++
			}
		}
		if f.Above(e, spawned) != 0 { // It may outlast its spawner, whose slab can fall.
			w.original[e] = true
		}
		if !w.original[e] && !accountedFor(f, e, node) {
			return fmt.Errorf("%s has leaked", f.Name(e))
		}
	}
	for e := range world.Bodies.All(f) {
		if err := checkBody(f, e); err != nil {
			return fmt.Errorf("%s at %v %w", f.Name(e), f.Pose(e).Position, err)
		}
	}
	holds := 0
	for _, grabber := range grab.Grabbers.All(f) {
		if grabber.Held() != 0 {
			holds++
		}
	}
	// The only joints that the game makes by itself are leashes, one at most for a hold.
	if counts := f.Physics.Counts(); counts.Bodies != bodies || counts.Joints < joints || counts.Joints > joints+holds {
		return fmt.Errorf("the physics has %+v, for %d bodies, %d joints and %d holds", counts, bodies, joints, holds)
	}
	return nil
}

// supplied is on the monsters and props that a crag has put out.
var supplied = climb.System.Components[slices.IndexFunc(climb.System.Components,
	func(kind ecs.Kind) bool { return kind.Name() == "supplied" })]

// accountedFor reports whether an entity that was made in play is an avatar, in the ragdoll of someone who is down,
// a piece whose time has not come, or part of what a crag keeps.
func accountedFor(f *world.Frame, e ecs.Entity, node *world.Node) bool {
	if f.Above(e, supplied) != 0 {
		return true
	}
	if piece := breakable.Pieces.Get(f, e); piece != nil {
		return piece.Ends().Or(0) > f.Tick
	}
	if ragdoll.Roots.Has(f, e) {
		owner := ragdoll.Owners.Get(f, node.Parent)
		return owner != nil && world.Nodes.Get(f, ragdoll.Core(f, node.Parent)).Parent == e
	}
	return player.IsPlayer(f, e) || ragdoll.Roots.Has(f, node.Parent)
}

func checkBody(f *world.Frame, e ecs.Entity) error {
	const deepest = 0.1 // m, of a capsule's radius of 0.35
	body := f.Body(e)
	pose := f.Physics.Pose(body)
	if !pose.Position.Finite() || !pose.Orientation.Vector().Finite() || !f.Physics.Velocity(body).Finite() ||
		!f.Physics.AngularVelocity(body).Finite() {
		return errors.New("is not finite")
	}
	if carrier := grab.Carrier(f, e); f.Physics.Weightless(body) &&
		(carrier == 0 || grab.Grabbers.Get(f, carrier).Held() != e) {
		return errors.New("has no gravity, and nobody holds it")
	}
	core, at := physics.Capsule(0.35-deepest, 1.8-2*deepest), pose.Position.Add(geom.Up(0.9))
	if ragdoll.Owners.Has(f, e) {
		core, at = physics.Sphere(0.01), ragdoll.Center(f, e)
	}
	if ragdoll.Ragdollables.Has(f, e) {
		if walls := f.Physics.Overlap(core, geom.At(at), physics.Filter{StaticOnly: true}, nil); len(walls) > 0 {
			return fmt.Errorf("is inside %s", f.Name(f.Owner(walls[0])))
		}
	}
	return nil
}

func TestTheWatchSeesEachPlantedFault(t *testing.T) {
	for want, plant := range map[string]func(f *world.Frame){
		"has no gravity": func(f *world.Frame) { f.Physics.SetWeightless(f.Body(f.Find("crate")), true) },
		"is inside":      func(f *world.Frame) { f.Move(f.Find("player0"), geom.At(geom.Up(-0.3))) },
		"the physics has": func(f *world.Frame) {
			f.Physics.AddJoint(physics.JointDef{
				Kind: physics.Distance, A: f.Body(f.Find("player0")), B: f.Body(f.Find("crate")), Max: 9,
			})
		},
		"has leaked": func(f *world.Frame) {
			f.Create(world.Name{}, geom.At(geom.Up(5)), f.Find("player0"))
		},
	} {
		f := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(3, 0)).Frame()
		w := newWatch(f)
		plant(f)
		if !strings.Contains(fmt.Sprint(w.check(f)), want) {
			t.Errorf("the watch said %v, want %s", w.check(f), want)
		}
	}
}
