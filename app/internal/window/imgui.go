//go:build cgo

package window

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	imguiglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
)

func (w *Window) startImGui() {
	imgui.CreateContext()
	imgui.CurrentIO().SetIniFilename("")
	imgui.CurrentIO().SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	imgui.CurrentIO().SetConfigNavEscapeClearFocusItem(false)
	addFont(gomedium.TTF)
	w.Bold = addFont(gobold.TTF)
	imguiglfw.InitForOpenGL(imguiglfw.NewGLFWwindowFromC(w.glfw.Handle()), true)
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	opengl3.InitV("#version 410")
}

func stopImGui() {
	opengl3.Shutdown()
	imguiglfw.Shutdown()
	imgui.DestroyContext()
}

// clipboard goes through the binding. ImGui's own call would leave an error there if it holds no text, and the next call would panic.
type clipboard struct{}

func (clipboard) GetClipboard() string     { return glfw.GetClipboardString() }
func (clipboard) SetClipboard(text string) { glfw.SetClipboardString(text) }

// addFont lends ImGui a font. The data is a package's variable, so it never moves or goes.
func addFont(ttf []byte) *imgui.Font {
	const size = 15
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), size, config, nil)
}

// BeginFrame lets ImGui be called.
func (w *Window) BeginFrame() {
	io := imgui.CurrentIO()
	io.SetConfigFlags(io.ConfigFlags() &^ imgui.ConfigFlagsNavEnableGamepad) // so that the backend leaves the gamepad alone
	opengl3.NewFrame()
	imguiglfw.NewFrame()
	tellImGui(&w.pad)
	w.input.configure()
	imgui.NewFrame()
}

// DrawOverlay draws all that ImGui was told since [Window.BeginFrame].
func (w *Window) DrawOverlay() {
	imgui.Render()
	opengl3.RenderDrawData(imgui.CurrentDrawData())
}
