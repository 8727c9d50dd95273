//go:build cgo

package shell

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/window"
	"tumbledown/gfx"
)

// withoutInspectorKeys takes from the input the keys that the inspector is using.
// With a free mouse, the others still move the avatar.
func (g *gameView) withoutInspectorKeys(input controls.State) controls.State {
	if g.inspector.Cancels() && !g.reader.OnPad() {
		input.Pressed &^= controls.Menu
	}
	if g.inspector.Flying() {
		return controls.State{Yaw: input.Yaw, Pitch: input.Pitch}
	}
	if g.inspector.Open && g.window.Mode() == window.Tools && !g.reader.OnPad() {
		taken := g.reader.Effect(window.InputOf(imgui.KeyF)).Buttons // F goes to the selection.
		input.Tapped &^= taken
		input.Avatar.Buttons &^= taken
	}
	return input
}

// drawScene draws the inspector, and the scene in the part of the window that its panels leave.
// It returns that part, or for all of it none.
func (g *gameView) drawScene(scene *gfx.Scene, seconds float32) (area image.Rectangle) {
	scene.Lines = scene.Lines[:0]
	if g.player.Level == nil || g.menu.IsOpen() {
		g.drawIn(area, scene, func() {})
		return area
	}
	area = g.inspector.Area()
	g.drawIn(area, scene, func() {
		if g.inspector.Draw(&g.player.Picture, scene, seconds) {
			g.mouseFree = g.window.Mode() == window.Playing
		}
	})
	return area
}

// drawIn draws a scene in a part of the window, or in all of it if that is empty.
// Overlay may add to the scene, and what it has ImGui draw comes over the picture.
func (g *gameView) drawIn(area image.Rectangle, scene *gfx.Scene, overlay func()) {
	width, height := g.window.Size()
	if !area.Empty() {
		width, height = g.placePicture(area, width, height)
	}
	overlay()
	if g.unseen {
		return
	}
	g.renderer.Draw(scene, width, height)
	if !area.Empty() {
		g.renderer.Capture(g.picture, width, height)
	}
}

// placePicture has ImGui show the picture's texture under all else, and returns its size in pixels.
func (g *gameView) placePicture(area image.Rectangle, windowWidth, windowHeight int) (width, height int) {
	if g.picture == 0 {
		g.picture = g.renderer.Capture(0, 1, 1)
	}
	list := imgui.BackgroundDrawList()
	io := imgui.CurrentIO()
	texture := imgui.NewTextureRefTextureID(imgui.TextureID(g.picture))
	defer texture.Destroy()
	const black, white = 0xff000000, 0xffffffff
	list.AddRectFilled(imgui.Vec2{}, io.DisplaySize(), black)
	from := imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}
	to := imgui.Vec2{X: float32(area.Max.X), Y: float32(area.Max.Y)}
	list.AddImageV(*texture, from, to, imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, white)
	pixels := io.DisplayFramebufferScale()
	return min(int(float32(area.Dx())*pixels.X), windowWidth), min(int(float32(area.Dy())*pixels.Y), windowHeight)
}
