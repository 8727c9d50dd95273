//go:build cgo

package shell

import (
	"cmp"
	"image"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/window"
	"tumbledown/app/view"
	"tumbledown/assets"
	"tumbledown/editor"
	"tumbledown/gfx"
	"tumbledown/netplay"
)

// assembleInspector makes the timeline, through which the seat sees every game and replay.
func (s *shell) assembleInspector() {
	s.timeline = cmp.Or(s.Replay, editor.NewTimeline())
	s.timeline.OnPlayOn(s.leaveReplay)
	s.inspector = editor.NewInspector(s.timeline, editor.InspectorOptions{
		Levels: filepath.Join(configFolder(), "levels"), Replays: filepath.Join(configFolder(), "replays"),
		Overlays: s.Presenters.Overlays(),
	})
	s.closers = append(s.closers, s.timeline.Close, s.inspector.Close)
}

// leaveReplay starts the game in which the player takes over from a replay.
func (s *shell) leaveReplay(source *assets.Level) (*netplay.Session, error) {
	level, err := netplay.Load(source)
	if err != nil {
		return nil, err
	}
	s.Replay = nil
	s.menu.Watching = false
	return s.lobby.PlayAlone(level), nil
}

// followLobby brings the timeline to the lobby's game, and the seat to the timeline.
func (s *shell) followLobby() {
	s.seat.Stage = s.timeline
	if s.Replay == nil {
		s.timeline.Follow(s.lobby.Session)
		if s.lobby.Session == nil {
			s.seat.Stage = nil
		}
	}
	s.status = s.timeline.Status()
	s.seat.Live = !s.timeline.Past() && (s.Follower == nil || s.Follower.Live())
}

// spareInspector takes from the input the keys that the inspector is using.
// With a free mouse, the others still move the avatar.
func (s *shell) spareInspector(input controls.State) controls.State {
	if s.inspector.Cancels() && !s.reader.OnPad() {
		input.Pressed &^= controls.Menu
	}
	if s.inspector.Flying() {
		return controls.State{Yaw: input.Yaw, Pitch: input.Pitch}
	}
	if s.inspector.Open && s.window.Mode() == window.Tools && !s.reader.OnPad() {
		taken := s.reader.Effect(window.InputOf(imgui.KeyF)).Buttons // F goes to the selection.
		input.Tapped &^= taken
		input.Avatar.Buttons &^= taken
	}
	return input
}

// inspected adds the inspector's part to what the view is to show.
func (s *shell) inspected(c view.Context) view.Context {
	c.Selected = s.inspector.Selected(c.Frame)
	c.FreeCamera = s.inspector.FreeCamera(&s.seat.Picture)
	c.GhostPrevious, c.Ghost = s.timeline.Ghosts()
	return c
}

// drawScene draws the inspector, and the scene in the part of the window that its panels leave.
// It returns that part, or for all of it none.
func (s *shell) drawScene(scene *gfx.Scene, seconds float32) (area image.Rectangle) {
	width, height := s.window.Size()
	scene.Lines = scene.Lines[:0]
	if s.seat.Level != nil && !s.menu.IsOpen() {
		area = s.inspector.Area()
		if !area.Empty() {
			width, height = s.placePicture(area, width, height)
		}
		if s.inspector.Draw(&s.seat.Picture, scene, seconds) {
			s.mouseFree = s.window.Mode() == window.Playing
		}
	}
	if s.unseen {
		return area
	}
	s.renderer.Draw(scene, width, height)
	if !area.Empty() {
		s.renderer.Capture(s.picture, width, height)
	}
	return area
}

// placePicture has ImGui show the picture's texture under all else, and returns its size in pixels.
func (s *shell) placePicture(area image.Rectangle, windowWidth, windowHeight int) (width, height int) {
	if s.picture == 0 {
		s.picture = s.renderer.Capture(0, 1, 1)
	}
	list := imgui.BackgroundDrawList()
	io := imgui.CurrentIO()
	texture := imgui.NewTextureRefTextureID(imgui.TextureID(s.picture))
	defer texture.Destroy()
	const black, white = 0xff000000, 0xffffffff
	list.AddRectFilled(imgui.Vec2{}, io.DisplaySize(), black)
	from := imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}
	to := imgui.Vec2{X: float32(area.Max.X), Y: float32(area.Max.Y)}
	list.AddImageV(*texture, from, to, imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, white)
	pixels := io.DisplayFramebufferScale()
	return min(int(float32(area.Dx())*pixels.X), windowWidth), min(int(float32(area.Dy())*pixels.Y), windowHeight)
}
