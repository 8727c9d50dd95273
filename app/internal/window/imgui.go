//go:build cgo

package window

import (
	"github.com/AllenDang/cimgui-go/imgui"
	imguiglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/internal/ui"
)

func (w *Window) startImGui() {
	imgui.CreateContext()
	imgui.CurrentIO().SetIniFilename("")
	imgui.CurrentIO().SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	imgui.CurrentIO().SetConfigNavEscapeClearFocusItem(false)
	w.addFonts()

	// The input's queue feeds ImGui, a step at a time. A backend that has seen the mouse enter does not look for it.
	handle := imguiglfw.NewGLFWwindowFromC(w.glfw.Handle())
	imguiglfw.InitForOpenGL(handle, false)
	imguiglfw.CursorEnterCallback(handle, 1)
	imgui.CurrentIO().SetConfigInputTrickleEventQueue(false)
	imgui.CurrentIO().SetBackendFlags(imgui.CurrentIO().BackendFlags() | imgui.BackendFlagsHasGamepad)
	ui.LetterKeyAt = letterKeyAt
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	opengl3.InitV("#version 410")
}

func stopImGui() {
	opengl3.Shutdown()
	imguiglfw.Shutdown()
	imgui.DestroyContext()
}

// clipboard goes through the binding.
// ImGui's own call would leave an error there if it holds no text, and the next call would panic.
type clipboard struct{}

func (clipboard) GetClipboard() string     { return glfw.GetClipboardString() }
func (clipboard) SetClipboard(text string) { glfw.SetClipboardString(text) }

// BeginFrame lets ImGui be called, some seconds after it last was.
func (w *Window) BeginFrame(seconds float32) {
	// ImGui refuses a frame of no length, and in a long one would take a tap for a key that is held, and repeat it.
	const shortest, longest = 1e-5, 0.1
	io := imgui.CurrentIO()
	before := io.DisplaySize()
	w.fallback.update()
	// so that the backend leaves the gamepad alone
	io.SetConfigFlags(io.ConfigFlags() &^ imgui.ConfigFlagsNavEnableGamepad)
	opengl3.NewFrame()
	imguiglfw.NewFrame()
	if size := io.DisplaySize(); size.X == 0 || size.Y == 0 { // Minimised on Windows. The panels keep their sizes.
		io.SetDisplaySize(imgui.Vec2{X: max(before.X, 1), Y: max(before.Y, 1)})
		io.SetDisplayFramebufferScale(imgui.Vec2{X: 1, Y: 1})
	}
	io.SetDeltaTime(min(max(seconds, shortest), longest))
	w.input.configure()
	imgui.NewFrame()
}

// EndFrame ends ImGui's frame, and perhaps draws it over the picture.
func (w *Window) EndFrame(draw bool) {
	if !draw {
		imgui.EndFrame()
		return
	}
	imgui.Render()
	opengl3.RenderDrawData(imgui.CurrentDrawData())
}
