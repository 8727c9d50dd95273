package movement_test

import (
	"flag"
	"fmt"
	"testing"

	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/terrain"
)

var tries = flag.Int("tries", 10, "how many seeded cases each property is tried on, for each avatar")

var walkSpeeds = map[string]float32{"player": 4, "kcc_player": 6}

// walker is an avatar with a random pace and heading.
type walker struct {
	avatar      string
	stick, yaw  float32
	sprints     bool
	start, wall float32 // how far from the first edge it starts; the height of a wall on its left, or 0
}

// forWalkers tries a property on both avatars.
func forWalkers(t *testing.T, try func(*testing.T, *geom.Random, walker)) {
	t.Helper()
	for _, avatar := range []string{"player", "kcc_player"} {
		for seed := range *tries {
			t.Run(fmt.Sprint(avatar, "/", seed), func(t *testing.T) {
				r := geom.Random(seed)
				w := walker{avatar: avatar, stick: pick(&r, 1, 1, r.Between(0.15, 1)), start: r.Between(0.4, 1.5)}
				w.yaw = pick(&r, 0, r.Between(0, 65), r.Between(0, 65))
				w.sprints = r.Below(3) == 0
				w.wall = pick[float32](&r, 0, 20)
				try(t, &r, w)
			})
		}
	}
}

func pick[T any](r *geom.Random, among ...T) T { return among[r.Below(len(among))] }

func (w walker) arena(t *testing.T) *simtest.Game {
	t.Helper()
	g := simtest.Arena(t).Settings(fmt.Sprintf(`"avatar": %q`, w.avatar))
	if w.wall > 0 {
		g.Box("wall", geom.V(-0.9, w.wall/2, 0), geom.V(1, w.wall, 90))
	}
	return g
}

// set sends it toward −Z, or back, and returns how fast it would go that way on the flat.
func (w walker) set(g *simtest.Game, back bool) (speed float32) {
	g.Look(0, w.yaw, 0)
	if back {
		g.Look(0, 180-w.yaw, 0)
	}
	g.Move(0, 0, w.stick)
	_, cos := geom.SinCos(w.yaw * geom.Degree)
	speed = walkSpeeds[w.avatar] * w.stick * cos
	if w.sprints {
		g.Hold(0, world.Sprint)
		speed *= 7.0 / 4
	}
	return speed
}

func (w walker) timeOnTheFlat(t *testing.T, z float32) float32 {
	t.Helper()
	g := w.arena(t).Player(0, at(0, w.start))
	g.Step(2)
	w.set(g, false)
	return g.Until("it is there", 60, func() bool { return g.Position(me).Z < z })
}

// airTicks counts the ticks from now on in which the player touches no ground.
func airTicks(g *simtest.Game) *int {
	ticks := 0
	g.Watch(func() {
		if !ground.Trackers.Get(g.Frame(), g.Entity(me)).Touching() {
			ticks++
		}
	})
	return &ticks
}

func randomStairs(r *geom.Random) terrain.Stairs {
	return terrain.Stairs{
		Build: terrain.Build(r.Below(int(terrain.Builds))), Steps: pick(r, 1, 2, 6, 6),
		Rise:  pick(r, 0.4, r.Between(0.05, 0.4), r.Between(0.15, 0.4)),
		Tread: pick(r, r.Between(0.21, 0.35), r.Between(0.21, 1)),
	}
}

func TestStairsAreWalkedUp(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		stairs := randomStairs(r)
		t.Logf("%+v %+v", w, stairs)
		g := stairs.AddTo(t, w.arena(t)).Player(0, at(0, w.start))
		g.Step(2)
		top := highest(g)
		air := airTicks(g)
		speed := w.set(g, false)
		end := stairs.Top().Z - 0.5
		seconds := 1.05*w.timeOnTheFlat(t, end) + 0.05
		if w.avatar == "kcc_player" { // It rises by the movement that is blocked.
			seconds += 1.2 * stairs.Top().Y / speed
		}
		g.Until("it is up", seconds, func() bool { return g.Position(me).Z < end })
		g.Wait(0.2)
		g.WantNear("its height", g.Position(me).Y, stairs.Top().Y, 0.01)
		g.WantNear("the greatest height", *top, stairs.Top().Y, 0.03)
		g.Want(*air == 0, "it was in the air for %d ticks", *air)
	})
}

func TestStairsAreWalkedUpAlongAnyWall(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		stairs := randomStairs(r)
		turn := pick(r, 0, r.Between(-30, 0))
		lean := pick(r, 0, r.Between(-10, 10))
		stairs.Steps = 2
		height := pick(r, stairs.Top().Y+r.Between(0.65, 0.9), 5)
		w.wall = 0
		w.yaw += turn
		t.Logf("%+v %+v; the wall is %g m high, turns %g° and leans %g°", w, stairs, height, turn, lean)
		g := stairs.AddTo(t, w.arena(t)).Player(0, at(0, w.start))
		g.Entry(`{"position": [-0.5, 0, %g], "rotation": [0, %g, %g],
			"components": {"collider": {"size": [1, %g, 60], "offset": [-0.5, 0, 0]}}}`, w.start, turn, lean, 2*height)
		top := highest(g)
		w.set(g, false)
		g.Until("it is up", 15, func() bool { return g.Position(me).Z < stairs.Top().Z-0.5 })
		g.WantNear("the greatest height", *top, stairs.Top().Y, 0.04)
	})
}

func TestStairsAreWalkedDown(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		stairs := randomStairs(r)
		if w.avatar == "kcc_player" {
			stairs.Rise = min(stairs.Rise, 0.2)
		}
		t.Logf("%+v %+v", w, stairs)
		g := stairs.AddTo(t, w.arena(t)).Player(0, stairs.Top().Add(at(0, -w.start)))
		g.Step(2)
		air, speed := airTicks(g), w.set(g, true)
		g.Until("it is down", 1.25*(w.start-stairs.Top().Z+1)/speed+0.3, func() bool { return g.Position(me).Z > 1 })
		g.Wait(0.2)
		g.WantNear("its height", g.Position(me).Y, 0, 0.01)
		g.Want(*air == 0, "it was in the air for %d ticks", *air)
	})
}

func TestWhoeverStopsOnStairsStaysThere(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		stairs := randomStairs(r)
		stairs.Steps = 12
		t.Logf("%+v %+v", w, stairs)
		g := stairs.AddTo(t, w.arena(t)).Player(0, at(0, w.start))
		w.set(g, false)
		g.Until("it is on the stairs", 9, func() bool { return g.Position(me).Z < 0 })
		g.Move(0, 0, 0)
		g.Wait(0.6)
		from, air := g.Position(me), airTicks(g)
		g.Wait(1)
		g.WantAt(me, from, 0.005)
		g.Want(*air == 0, "it was in the air for %d ticks", *air)
		top := highest(g)
		g.Press(0, world.Jump)
		g.Wait(0.6)
		g.WantNear("the height of a jump", *top-from.Y, 1.2, 0.05)
	})
}

func TestWhatIsHigherThanAStepIsNotClimbed(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		stairs := randomStairs(r)
		limit := map[string]float32{"player": 0.4, "kcc_player": 0.5}[w.avatar]
		stairs.Rise = limit + pick(r, 0.04, r.Between(0.04, 0.5))
		if r.Below(3) == 0 { // a wall of ledges
			stairs.Steps = 9
			stairs.Rise = r.Between(0.3, 0.4)
			stairs.Tread = r.Between(0.01, 0.09)
		}
		t.Logf("%+v %+v", w, stairs)
		g := stairs.AddTo(t, w.arena(t)).Player(0, at(0, w.start))
		top, speed := highest(g), w.set(g, false)
		g.Wait(w.start/speed + 1)
		g.WantNear("the greatest height", *top, 0, 0.02)
		g.WantBetween("its way from the riser", g.Position(me).Z, 0.3, 0.37)
	})
}

// ramp adds a slope 6 m high whose foot is at the origin, and a landing.
func ramp(t *testing.T, g *simtest.Game, degrees float32, mesh bool) (top geom.Vec3) {
	t.Helper()
	sin, cos := geom.SinCos(degrees * geom.Degree)
	top = geom.V(0, 6, -6*cos/sin)
	if mesh {
		terrain.Sweep(t, g, "ramp", geom.Vec3{}, top, top.Add(at(0, -40)))
		return top
	}
	g.Entry(`{"position": [0, 3, %g], "components": {"collider": {"shape": "ramp", "size": [60, 6, %g]}}}`,
		top.Z/2, -top.Z)
	g.Box("landing", geom.V(0, 3, top.Z-20), geom.V(60, 6, 40))
	return top
}

func TestPushingAtASteepSlopeLiftsNobody(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		g := w.arena(t)
		degrees := pick(r, r.Between(50.5, 56), r.Between(51, 89))
		mesh := r.Below(2) == 0
		t.Logf("%+v at %g°, mesh %v", w, degrees, mesh)
		ramp(t, g, degrees, mesh)
		g.Player(0, at(0, w.start)).Step(2)
		top := highest(g)
		air := airTicks(g)
		speed := w.set(g, false)
		g.Wait(w.start/speed + 1)
		g.WantNear("the greatest height", *top, 0, 0.015)
		g.Want(*air == 0, "it was in the air for %d ticks", *air)
	})
}

func TestTheGroundIsKeptOverACrest(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		g := w.arena(t)
		degrees := pick(r, r.Between(44, 50), r.Between(20, 50))
		mesh := r.Below(2) == 0
		w.stick = max(w.stick, 0.6)
		w.yaw = min(w.yaw, 50)
		t.Logf("%+v at %g°, mesh %v", w, degrees, mesh)
		crest := ramp(t, g, degrees, mesh)
		g.Player(0, crest.Add(at(0, -w.start))).Step(2)
		top, air := highest(g), airTicks(g)
		w.set(g, true)
		g.Until("it is half way down", 15, func() bool { return g.Position(me).Y < 3 })
		w.set(g, false)
		g.Until("it is up again", 15, func() bool { return g.Position(me).Z < crest.Z-1 })
		g.WantNear("the greatest height", *top, crest.Y, 0.03)
		g.Want(*air == 0, "it was in the air for %d ticks", *air)
	})
}

func TestAJumpRidesItsPlatform(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		drift := simtest.JSON(geom.V(r.Between(-9, 9), r.Between(-1, 1), r.Between(-9, 9)))
		motion := pick(r,
			`"body": {"kinematic": true, "velocity": `+drift+`}`,
			`"body": {"kinematic": true}, "mover": {"time": 2, "offset": `+drift+`}`,
			fmt.Sprintf(`"body": {"kinematic": true, "angular_velocity": [0, %g, 0]}`, r.Between(-100, 100)))
		steer := pick[float32](r, 0, 0.1, 0.3)
		t.Logf("%s, steering by %g at %g°", motion, steer, w.yaw)
		g := simtest.Void(t).Settings(fmt.Sprintf(`"avatar": %q`, w.avatar)).
			Box("platform", geom.Up(-0.25), geom.V(12, 0.5, 12), motion).Player(0, at(2, 0))
		g.Wait(0.5 + w.start)
		place := func() geom.Vec3 { return g.Frame().Pose(g.Entity("platform")).Unapply(g.Position(me)) }
		from := place()
		w.stick = steer
		w.sprints = false
		w.set(g, false)
		g.Press(0, world.Jump)
		seconds := g.Until("it lands", 2, func() bool { return g.Grounded(me) })
		way := steer * walkSpeeds[w.avatar] * seconds
		g.WantBetween("its way over the platform", place().Distance(from), 0.75*way-0.2, way+0.25)
	})
}

func TestStairsOnAPlatformAreWalkedUp(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		for _, velocity := range []string{"[4, 0, -3]", "[0, 2, 5]", "[0, -2, 0]"} {
			t.Run(avatar+velocity, func(t *testing.T) {
				g := simtest.Void(t).Settings(fmt.Sprintf(`"avatar": %q`, avatar)).Player(0, at(0, 2))
				moving := `"body": {"kinematic": true, "velocity": ` + velocity + `}`
				g.Box("deck", geom.Up(-0.5), geom.V(20, 1, 20), moving)
				for i := range 3 {
					n := float32(i)
					g.Box(fmt.Sprint("step", i), geom.V(0, 0.3*n+0.15, -5-0.3*n), geom.V(20, 0.3, 8), moving)
				}
				g.Wait(0.8)
				place := func() geom.Vec3 { return g.Position(me).Sub(g.Position("deck")) }
				g.Move(0, 0, 1)
				air := airTicks(g)
				g.Until("it is up", 1.6, func() bool { return place().Z < -2.5 })
				g.WantNear("its height", place().Y, 1.4, 0.02)
				g.Want(*air == 0, "it was in the air for %d ticks", *air)
			})
		}
	}
}

func TestRunningIntoPropsThrowsNobody(t *testing.T) {
	forWalkers(t, func(t *testing.T, r *geom.Random, w walker) {
		t.Helper()
		w.yaw = 0
		prop := pick(r, "pumpkin", "tankard", "cheese", "skull", "stool", "bench", "key", "crate")
		t.Logf("%+v into a %s", w, prop)
		g := w.arena(t).Player(0, at(0, 1+w.start)).Prop(prop, at(r.Between(-0.1, 0.3), 0))
		g.Box("end", geom.V(0, 2, pick[float32](r, -1.5, -50)), geom.V(9, 4, 1))
		g.Step(2)
		top := highest(g)
		w.set(g, false)
		g.Wait(2.5)
		g.WantBetween("the greatest height", *top, -0.01, 0.5)
	})
}

func TestAHeavyLowPropIsAStepAndALightOneIsPushed(t *testing.T) {
	for mass, height := range map[string]float32{"300": 0.3, "10": 0} {
		g := simtest.Arena(t).Box("pallet", geom.V(0, 0.15, -2), geom.V(3, 0.3, 3), `"body": {"mass": `+mass+`}`)
		g.Player(0, at(0, 1)).WalkTo(0, at(0, -2), 2)
		g.Wait(0.5)
		g.WantNear("its height with "+mass+" kg", g.Position(me).Y, height, 0.02)
	}
}

func TestAStepNeedsHeadroom(t *testing.T) {
	for lintel, height := range map[float32]float32{0.9: 0, 2: 0, 2.15: 0.3} {
		g := terrain.Stairs{Steps: 1, Rise: 0.3}.AddTo(t, simtest.Arena(t))
		g.Box("lintel", geom.V(0, lintel+1, -0.5), geom.V(9, 2, 1))
		top := highest(g.Player(0, at(0, 1)))
		g.Move(0, 0, 1)
		g.Wait(1)
		g.WantNear(fmt.Sprint("the greatest height under ", lintel), *top, height, 0.03)
	}
}

func TestALedgeIsLeftInLevelFlight(t *testing.T) {
	for _, drop := range []float32{0.5, 0.7, 3} {
		g := terrain.Stairs{Steps: 1, Rise: drop}.AddTo(t, simtest.Arena(t)).Player(0, geom.V(0, drop, -2))
		g.Move(0, 0, -1)
		g.Until("it is off", 1, func() bool { return g.Position(me).Z > 0.6 })
		g.WantNear("how far it has dropped", drop-g.Position(me).Y, 0.11, 0.04)
	}
}
