// Package player gives each player an avatar, and carries their input onto it.
// It imports no other feature. The others read [Controls] and never the input itself.
package player

import (
	"errors"
	"fmt"

	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Player ties an avatar to its player. A character without one is a dummy.
type Player struct {
	number int8 `default:"-1" help:"Whose avatar it is; -1 for nobody's."`
}

// Number returns whose avatar it is, or −1.
func (p *Player) Number() int { return int(p.number) }

// The components.
var (
	Players     = ecs.NewComponent[Player]("player", "A player's input reaches it.", AllControls)
	SpawnPoints = ecs.NewComponent[struct{}]("spawn_point", "Players start here, facing as it does.")
)

// System adds and removes avatars, and copies each player's move and buttons onto theirs.
var System = world.System{
	Name: "player", Help: "Copies each player's move and buttons onto their avatar.",
	UnderTrack: true,
	Run:        copyInput, Stop: letGo,
	Actions: action.List{
		{Name: "forward", Help: "Forward", Keys: "w up", Axis: action.Forward},
		{Name: "back", Help: "Back", Keys: "s down", Axis: action.Forward, Negative: true},
		{Name: "left", Help: "Left", Keys: "a left", Axis: action.Right, Negative: true},
		{Name: "right", Help: "Right", Keys: "d right", Axis: action.Right},
	},
	Components: []ecs.Kind{Players, AllControls, SpawnPoints},
	Handlers: []world.Handler{
		world.Joining.Handle(join), world.Leaving.Handle(leave), world.OnAdd(AllControls, faceAhead),
		world.OnAdd(Players, takeSeat), world.OnRemove(Players, release),
		MarkMove.Handle(markMove), IgnoreMove.Handle(ignoreMove),
	},
	Checks: []world.Check{world.LevelSettings.Rule(checkAvatar), {Kind: world.Nodes, Test: checkKeepsPlayer}},
	Advice: []world.Check{{Kind: SpawnPoints, Test: adviseSpawnPoint}},
}

// Avatar returns a player's avatar, or zero if they have not joined.
func Avatar(f *world.Frame, number int) ecs.Entity {
	for e, player := range Players.All(f) {
		if player.Number() == number {
			return e
		}
	}
	return 0
}

func checkAvatar(f *world.Frame, settings *world.Settings) error {
	if !Players.Has(f.Library().Template(settings.Avatar)) {
		return errors.New(`the root of the avatar's prefab needs a "player" component`)
	}
	return nil
}

// checkKeepsPlayer is for avatars in play, which have their bodies, and not for a prefab that is named like one.
func checkKeepsPlayer(f *world.Frame, e ecs.Entity) error {
	if f.Body(e) != 0 && f.Library().PlayerOf(f.NameOf(e)) >= 0 && !Players.Has(f, e) {
		return errors.New(`an avatar keeps its "player" until its player leaves`)
	}
	return nil
}

// takeSeat ties an avatar to the player whose name it has.
func takeSeat(f *world.Frame, e ecs.Entity) {
	Players.Get(f, e).number = int8(f.Library().PlayerOf(f.NameOf(e)))
}

// IsPlayer reports whether an entity is somebody's avatar.
func IsPlayer(f *world.Frame, e ecs.Entity) bool {
	player := Players.Get(f, e)
	return player != nil && player.number >= 0
}

func adviseSpawnPoint(f *world.Frame, e ecs.Entity) error {
	const radius, height, leeway = 0.35, 1.8, 0.1
	middle, level := f.Pose(e).Position.Add(geom.Up(height/2)), physics.Filter{StaticOnly: true}
	if walls := f.Physics.Overlap(physics.Capsule(radius-leeway, height-2*leeway),
		geom.At(middle), level, nil); len(walls) > 0 {
		return fmt.Errorf("it is inside %q", f.Name(f.Owner(walls[0])))
	}
	if _, found := f.Physics.Ray(middle, geom.Up(geom.Min(f.Settings().FallY-middle.Y, 0)), physics.Filter{}); !found {
		return errors.New("it is over nothing, so a player would fall for ever")
	}
	return nil
}

func join(f *world.Frame, number int) {
	if f.Avatar(number) != 0 {
		return
	}
	start := spawnPoint(f, number)
	start.Orientation = start.Orientation.Heading()
	avatar := f.Spawn(f.Settings().Avatar, world.Name{Instance: f.Library().AvatarName(number)}, start, 0)
	pose := f.Pose(avatar)
	pose.Position, _ = f.FreeSpot(avatar, pose.Position, f.Center(avatar))
	f.Move(avatar, pose)
}

// spawnPoint returns the nth, round again if there are too few. With none, it is the origin.
func spawnPoint(f *world.Frame, n int) geom.Pose {
	n %= max(1, SpawnPoints.Len(f))
	for e := range SpawnPoints.All(f) {
		n--
		if n < 0 {
			return f.Pose(e)
		}
	}
	return geom.At(geom.Vec3{})
}

func leave(f *world.Frame, number int) { f.Destroy(f.Avatar(number)) }

func copyInput(f *world.Frame) {
	for e, player := range Players.All(f) {
		if player.number >= 0 {
			input, controls := f.Input(player.Number()), AllControls.Get(f, e)
			controls.setMove(input.Move())
			controls.pressed = input.Buttons &^ controls.down
			controls.down = input.Buttons
			for i := range controls.axes {
				controls.axes[i] = input.Axis(action.Forward + 1 + action.Axis(i))
			}
		}
	}
}

// letGo releases every move and button, or a press would be repeated in every tick.
func letGo(f *world.Frame) {
	for e := range AllControls.All(f) {
		release(f, e)
	}
}

func release(f *world.Frame, e ecs.Entity) {
	controls := AllControls.Get(f, e)
	controls.move = geom.Vec3{}
	controls.down = 0
	controls.pressed = 0
	clear(controls.axes[:])
}
