package simtest

import (
	"fmt"

	"tumbledown/sim/action"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

const rollbackDepth = 2

// Step plays some ticks with the players' input as it is. A refused command,
// a body that is not finite, or a tick that comes out differently a second time ends the test.
func (g *Game) Step(ticks int) {
	g.t.Helper()
	for range ticks {
		if err := g.step(); err != nil {
			g.t.Fatalf("tick %d: %v", g.frame.Tick, err)
		}
	}
}

func (g *Game) step() (refusal error) {
	f := g.Frame()
	for number, name := range g.aims {
		if avatar := f.Avatar(number); avatar != 0 && f.Find(name) != 0 {
			yaw, pitch := geom.YawPitch(g.Center(name).Sub(player.Gaze(f, avatar).Position))
			g.input.Players[number].SetLook(yaw/geom.Degree, pitch/geom.Degree)
		}
	}
	if refused := f.Step(&g.input); len(refused) > 0 {
		refusal = refused[0].Cause
	}
	g.rollback.Record(f, &g.input)
	g.input.Commands = nil
	g.events = append(g.events, f.Events()...)
	if err := g.rollback.Verify(rollbackDepth); err != nil {
		g.t.Fatalf("after a rollback: %v", err)
	}
	for _, body := range f.Awake() {
		if !f.Physics.Center(body).Finite() || !f.Physics.Velocity(body).Finite() ||
			!f.Physics.AngularVelocity(body).Finite() {
			g.t.Fatalf("tick %d: %s is not finite", f.Tick, f.Name(f.Owner(body)))
		}
	}
	for _, watch := range g.watchers {
		watch()
	}
	return refusal
}

// Wait plays for a time.
func (g *Game) Wait(seconds float32) {
	g.t.Helper()
	g.Step(int(world.Ticks(seconds)))
}

// Until plays until something has happened, and returns how many seconds that took. Past the limit it ends the test.
func (g *Game) Until(what string, limit float32, happened func() bool) (seconds float32) {
	g.t.Helper()
	began := g.Frame().Tick
	for !happened() {
		if g.frame.Tick-began >= world.Ticks(limit) {
			g.t.Fatalf("tick %d: waited %g s in vain until %s", g.frame.Tick, limit, what)
		}
		g.Step(1)
	}
	return float32(g.frame.Tick-began) * world.Dt
}

// UntilEvent plays until there is one more event of a kind, as [Game.Events] finds them, and returns it.
func (g *Game) UntilEvent(kind, entity string, limit float32) world.Event {
	g.t.Helper()
	before := len(g.Events(kind, entity))
	g.Until(kind+" of "+entity, limit, func() bool { return len(g.Events(kind, entity)) > before })
	return g.Events(kind, entity)[before]
}

// Watch has a function called after every tick from now on.
func (g *Game) Watch(watch func()) { g.watchers = append(g.watchers, watch) }

// Move sets a player's move, relative to their yaw, until it is set again. It plays no tick.
func (g *Game) Move(number int, right, forward float32) {
	g.input.Players[number].SetMove(right, forward)
}

// Look sets a player's look, in degrees, and ends any aim. It plays no tick.
func (g *Game) Look(number int, yaw, pitch float32) {
	delete(g.aims, number)
	g.input.Players[number].SetLook(yaw, pitch)
}

// Aim makes a player look at an entity's centre in every tick, until the next look or aim. It plays no tick.
func (g *Game) Aim(number int, name string) {
	g.t.Helper()
	g.Entity(name)
	g.aims[number] = name
}

// Hold puts buttons down until they are released. It plays no tick.
func (g *Game) Hold(number int, buttons action.Buttons) { g.input.Players[number].Buttons |= buttons }

// Release lets buttons up. It plays no tick.
func (g *Game) Release(number int, buttons action.Buttons) {
	g.input.Players[number].Buttons &^= buttons
}

// Press plays two ticks: one with the buttons down, and one with them up again.
func (g *Game) Press(number int, buttons action.Buttons) {
	g.t.Helper()
	g.Hold(number, buttons)
	g.Step(1)
	g.Release(number, buttons)
	g.Step(1)
}

// HoldAction holds an action that a system declares, by its name: a button down, or an axis all the way.
// It plays no tick.
func (g *Game) HoldAction(number int, name string) {
	g.t.Helper()
	switch a := g.action(name); {
	case a.Axis == 0:
		g.Hold(number, a.Button)
	case a.Negative:
		g.input.Players[number].SetAxis(a.Axis, -1)
	default:
		g.input.Players[number].SetAxis(a.Axis, 1)
	}
}

// ReleaseAction undoes [Game.HoldAction]. It plays no tick.
func (g *Game) ReleaseAction(number int, name string) {
	g.t.Helper()
	a := g.action(name)
	g.Release(number, a.Button)
	if a.Axis != 0 {
		g.input.Players[number].SetAxis(a.Axis, 0)
	}
}

// PressAction plays two ticks: one with an action held, and one with it released.
func (g *Game) PressAction(number int, name string) {
	g.t.Helper()
	g.HoldAction(number, name)
	g.Step(1)
	g.ReleaseAction(number, name)
	g.Step(1)
}

func (g *Game) action(name string) action.Action {
	g.t.Helper()
	a, found := g.Frame().Library().Game().Actions().Find(name)
	if !found {
		g.t.Fatalf("no system declares an action named %q", name)
	}
	return a
}

// Grab looks at an entity, presses grab, and then looks level in the same direction.
func (g *Game) Grab(number int, name string) {
	g.t.Helper()
	g.Aim(number, name)
	g.Press(number, world.Grab)
	yaw, _ := g.input.Players[number].Look()
	g.Look(number, yaw, 0)
}

// Kick presses kick, and plays until just after the usual kick has hit.
func (g *Game) Kick(number int) {
	g.t.Helper()
	const hitDelay = 0.2
	g.Press(number, world.Kick)
	g.Step(int(world.Ticks(hitDelay)) - 1)
}

// Wear has a player choose a hat by its name. An empty one is none.
func (g *Game) Wear(number int, name string) { g.input.Players[number].Hat = uint8(hat.Named(name)) }

// WalkTo steers a player straight to within 0.3 m of a place, whatever its height, and lets go of the move.
func (g *Game) WalkTo(number int, place geom.Vec3, limit float32) {
	g.t.Helper()
	g.Move(number, 0, 1)
	g.Until(fmt.Sprintf("%s reaches %v", Avatar(number), place), limit, func() bool {
		way := place.Sub(g.Position(Avatar(number))).Flat()
		yaw, _ := geom.YawPitch(way)
		g.Look(number, yaw/geom.Degree, 0)
		return way.Length() < 0.3
	})
	g.Move(number, 0, 0)
}

// Join plays a tick in which a player joins.
func (g *Game) Join(number int) {
	g.t.Helper()
	g.command(world.Command{Kind: world.Join, Player: number})
}

// Leave plays a tick in which a player leaves.
func (g *Game) Leave(number int) {
	g.t.Helper()
	g.command(world.Command{Kind: world.Leave, Player: number})
}

// Set plays a tick that begins with an edit, such as Set("crate.body.mass", "40").
func (g *Game) Set(path, json string) {
	g.t.Helper()
	g.command(world.Command{Kind: world.Set, Path: path, Value: json})
}

// TrySet is like [Game.Set], but returns a refusal.
func (g *Game) TrySet(path, json string) error {
	g.input.Commands = append(g.input.Commands, world.Command{Kind: world.Set, Path: path, Value: json})
	return g.step()
}

// Put plays a tick that begins by setting an entity's position.
func (g *Game) Put(name string, position geom.Vec3) {
	g.t.Helper()
	g.Set(name+".position", JSON(position))
}

// Fling plays a tick that begins by setting an entity's velocity.
func (g *Game) Fling(name string, velocity geom.Vec3) {
	g.t.Helper()
	g.Set(name+".body.velocity", JSON(velocity))
}

func (g *Game) command(command world.Command) {
	g.t.Helper()
	g.input.Commands = append(g.input.Commands, command)
	g.Step(1)
}
