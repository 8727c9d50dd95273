//go:build cgo

package window

import (
	"errors"
	"fmt"
	"io"
	"log"
	"runtime"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	imguiglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
)

// macOS takes window calls only from the thread that the program started on.
func init() { runtime.LockOSThread() }

// Window is the game's one window.
type Window struct {
	// Bold is the font for the game's own text. ImGui's default is a lighter one.
	Bold *imgui.Font

	glfw  *glfw.Window
	input input
}

// Open opens a window. Its error is a sentence for the player.
func Open(title string, width, height int) (*Window, error) {
	if err := start(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	handle, err := create(title, width, height)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("Tumbledown needs OpenGL 4.1, and this display's graphics driver does not offer it (%w).", err) //nolint:revive,staticcheck // a sentence
	}
	handle.MakeContextCurrent()
	glfw.SwapInterval(1)

	w := &Window{glfw: handle}
	w.input.listen(handle) // before ImGui, which passes events on to the callbacks that it finds
	imgui.CreateContext()
	imgui.CurrentIO().SetIniFilename("")
	addFont(gomedium.TTF)
	w.Bold = addFont(gobold.TTF)
	scale, _ := handle.GetContentScale()
	if pixels, _ := handle.GetFramebufferSize(); pixels == width { // Otherwise the system scales for us.
		imgui.CurrentStyle().ScaleAllSizes(scale)
		imgui.CurrentStyle().SetFontScaleDpi(scale)
	}
	imguiglfw.InitForOpenGL(imguiglfw.NewGLFWwindowFromC(handle.Handle()), true)
	opengl3.InitV("#version 410")
	return w, nil
}

// start begins GLFW. With no display, the binding only logs that, and panics at the next call.
func start() (err error) {
	defer func() {
		if recover() != nil || err != nil {
			err = errors.New("Tumbledown cannot open a window, because there is no display; `tumbledown sim` runs without one.") //nolint:revive,staticcheck // a sentence
		}
	}()
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints()
	return nil
}

// create makes the window. The binding panics on the errors that it does not expect, and drivers give all sorts.
func create(title string, width, height int) (handle *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	return glfw.CreateWindow(width, height, title, nil, nil)
}

// addFont lends ImGui a font. The data is a package's variable, so it never moves or goes.
func addFont(ttf []byte) *imgui.Font {
	const size = 15
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), size, config, nil)
}

// Close closes the window.
func (w *Window) Close() {
	opengl3.Shutdown()
	imguiglfw.Shutdown()
	imgui.DestroyContext()
	glfw.Terminate()
}

// Closing reports whether the player has asked to close the window.
func (w *Window) Closing() bool { return w.glfw.ShouldClose() }

// Size returns the size of the picture in pixels, which is zero while the window is minimised.
func (w *Window) Size() (width, height int) { return w.glfw.GetFramebufferSize() }

// BeginFrame takes the events that have come in, and lets ImGui be called.
func (w *Window) BeginFrame() {
	if w.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		glfw.WaitEventsTimeout(1.0 / 60) // Nothing else paces the loop then.
	}
	glfw.PollEvents()
	w.input.shield()
	opengl3.NewFrame()
	imguiglfw.NewFrame()
	imgui.NewFrame()
}

// DrawOverlay draws all that ImGui was told since [Window.BeginFrame].
func (w *Window) DrawOverlay() {
	imgui.Render()
	opengl3.RenderDrawData(imgui.CurrentDrawData())
}

// Present shows what was drawn, and waits for the screen.
func (w *Window) Present() { w.glfw.SwapBuffers() }
