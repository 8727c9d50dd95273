package player

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// MaxPitch is how far up or down one can look, in degrees.
const MaxPitch = 89

// Controls is what a character is told to do in this tick. On a dummy it stays as it starts.
type Controls struct {
	EyeHeight float32 `default:"1.6" valid:"0 to 100" range:"0.5 to 2.5" unit:"m" help:"Above its feet."`

	move     geom.Vec3                `help:"Where it wants to go: X is to its right, and -Z ahead."`
	yaw      float32                  `unit:"°" help:"0 faces -Z, and more turns left."`
	pitch    float32                  `unit:"°" help:"More looks up."`
	down     action.Buttons           `help:"The buttons that are down, one bit each: jump 1, sprint 2, grab 4, kick 8, and higher bits for the rest."`
	pressed  action.Buttons           `help:"The buttons that went down in this tick."`
	axes     [action.MoreAxes]float32 `show:"no"`
	held     heldMove                 `show:"no"`
	diverted divertedLook             `show:"no"`
}

// AllControls is the component for [Controls].
var AllControls = ecs.NewComponent[Controls]("controls", "What it is told to do, and where it looks.", world.Bodies)

// Down reports whether a button is down.
func (c *Controls) Down(button action.Buttons) bool { return c.down&button != 0 }

// Pressed reports whether a button went down in this tick.
func (c *Controls) Pressed(button action.Buttons) bool { return c.pressed&button != 0 }

// Axis returns how far an axis from [action.NewAxis] is pushed, from −1 to 1.
func (c *Controls) Axis(axis action.Axis) float32 { return c.axes[axis-action.Forward-1] }

// Angles returns the look, in degrees.
func (c *Controls) Angles() (yaw, pitch float32) { return c.yaw, c.pitch }

// Heading returns the turn of the body, which is the yaw alone.
func (c *Controls) Heading() geom.Quat { return geom.AxisAngle(geom.Up(1), float32(c.yaw*geom.Degree)) }

// DesiredMove returns where the character wants to go, in the world. Its length is at most 1.
func (c *Controls) DesiredMove() geom.Vec3 { return c.Heading().Rotate(c.move) }

// Gaze returns where a character's eyes are, turned as it looks. One with no controls looks straight ahead.
func Gaze(f *world.Frame, e ecs.Entity) geom.Pose {
	const usualEyeHeight = 1.6
	pose, c := f.Pose(e), AllControls.Get(f, e)
	if c == nil {
		return geom.Pose{Position: pose.Position.Add(geom.Up(usualEyeHeight)), Orientation: pose.Orientation}
	}
	return geom.Pose{
		Position:    pose.Position.Add(geom.Up(c.EyeHeight)),
		Orientation: geom.Euler(geom.V(c.pitch, c.yaw, 0).Scale(geom.Degree)),
	}
}

// LookSystem turns each avatar to where its player looks.
var LookSystem = world.System{
	Name: "look", Help: "Turns each avatar to where its player looks.",
	UnderTrack: true,
	Run:        look,
	Handlers: []world.Handler{
		world.Edited.Handle(followEdit), kcc.Turned.Handle(followGround), DivertLook.Handle(divertLook),
	},
}

func look(f *world.Frame) {
	for e, player := range Players.All(f) {
		controls, body := AllControls.Get(f, e), f.Body(e)
		controls.diverted.turn = geom.Vec3{}
		if player.number < 0 || !f.Input(player.Number()).Looks {
			continue
		}
		yaw, pitch := f.Input(player.Number()).Look()
		if controls.diverted.take(controls.down, yaw, pitch) {
			continue
		}
		controls.yaw = yaw
		controls.pitch = geom.Clamp(pitch, -MaxPitch, MaxPitch)
		if pose := f.Physics.Pose(body); pose.Orientation != controls.Heading() {
			f.Physics.SetPose(body, geom.Pose{Position: pose.Position, Orientation: controls.Heading()})
		}
	}
}

// faceAhead makes a character look the way that its body faces.
func faceAhead(f *world.Frame, e ecs.Entity) {
	if controls := AllControls.Get(f, e); controls != nil {
		yaw, _ := geom.YawPitch(f.Pose(e).Orientation.Forward())
		controls.yaw = yaw / geom.Degree
	}
}

// followGround lets a turning platform turn a character, unless its player's look says where it faces.
func followGround(f *world.Frame, e ecs.Entity) {
	if IsPlayer(f, e) && f.Input(Players.Get(f, e).Number()).Looks {
		f.Physics.SetPose(f.Body(e), geom.Pose{
			Position: f.Pose(e).Position, Orientation: AllControls.Get(f, e).Heading(),
		})
	} else {
		faceAhead(f, e)
	}
}

func followEdit(f *world.Frame, edit world.Edit) {
	if edit.Turned {
		faceAhead(f, edit.Entity)
	}
}
