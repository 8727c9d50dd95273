// Package player gives each player an avatar, and carries their input onto it.
// It imports no other feature. The others read [Controls] and never the input itself.
package player

import (
	"errors"

	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Player ties an avatar to its player. A character without one is a dummy.
type Player struct {
	number int8 `default:"-1" help:"Whose avatar it is; -1 for nobody's."`
}

// Number returns whose avatar it is, or −1.
func (p *Player) Number() int { return int(p.number) }

// Players is the component for a [Player].
var Players = ecs.NewComponent[Player]("player", "An avatar: a player's input controls it.", AllControls)

// System adds and removes avatars, and copies each player's move and buttons onto theirs.
var System = world.System{
	Name: "player", Help: "Copies each player's move and buttons onto their avatar.",
	UnderTrack: true,
	Run:        run, Stop: letGo,
	Actions: action.List{
		{Name: "forward", Help: "Forward", Keys: "w up", Axis: action.Forward},
		{Name: "back", Help: "Back", Keys: "s down", Axis: action.Forward, Negative: true},
		{Name: "left", Help: "Left", Keys: "a left", Axis: action.Right, Negative: true},
		{Name: "right", Help: "Right", Keys: "d right", Axis: action.Right},
	},
	Components: []ecs.Kind{Players, AllControls, SpawnPoints, awakePoints.Marks},
	Passable:   []ecs.Kind{AllControls},
	Handlers: awakePoints.Handlers(
		world.Joining.Handle(join), world.Leaving.Handle(leave), world.OnAdd(AllControls, faceAhead),
		world.OnAdd(Players, takeSeat), world.OnRemove(Players, release),
		MarkMove.Handle(markMove), IgnoreMove.Handle(ignoreMove),
	),
	Checks: []world.Check{world.LevelSettings.Rule(checkAvatar), {Kind: world.Nodes, Test: checkKeepsPlayer}},
	Advice: []world.Check{{Kind: SpawnPoints, Test: adviseSpawnPoint}},
}

// Count returns how many players have joined.
func Count(f *world.Frame) (count int) {
	for _, player := range Players.All(f) {
		if player.number >= 0 {
			count++
		}
	}
	return count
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

func join(f *world.Frame, number int) {
	if f.Avatar(number) != 0 {
		return
	}
	watchSpawnPoints(f)
	start := f.Pose(spawnPoint(f, number))
	start.Orientation = start.Orientation.Heading()
	prefab, character := outfit(f, number)
	avatar := f.Spawn(prefab, world.Name{Instance: f.Library().AvatarName(number)}, start, 0)
	if character.Model != 0 {
		presentation.Characters.Set(f, avatar, character)
	}
	pose := f.Pose(avatar)
	pose.Position, _ = f.FreeSpot(avatar, pose.Position, f.Center(avatar))
	f.Move(avatar, pose)
}

func leave(f *world.Frame, number int) { f.Destroy(f.Avatar(number)) }

func run(f *world.Frame) {
	watchSpawnPoints(f)
	copyInput(f)
}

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
