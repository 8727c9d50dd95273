//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/app/internal/controls"
	_ "tumbledown/app/internal/window/fastgpu" // for its exports
	"tumbledown/app/internal/window/paddb"
	"tumbledown/assets/icon"
)

// macOS takes window calls only from the thread that the program started on.
func init() { runtime.LockOSThread() }

// desktopEntry is the StartupWMClass in packaging/linux/tumbledown.desktop, by which a desktop knows the window.
const desktopEntry = "tumbledown"

// Window is the game's one window.
type Window struct {
	// Bold is the font for the game's own text. ImGui's default is a lighter one.
	Bold *imgui.Font
	// Mappings say what the gamepads' buttons are, over GLFW's own.
	Mappings paddb.Database

	glfw     *glfw.Window
	input    input
	pad      controls.Pad
	guids    [glfw.JoystickLast + 1]string // of the joysticks that have been looked up
	fallback fallback
	display  Display
	scale    float32         // of ImGui's style
	place    image.Rectangle // before it filled the screen
	frames   frames
}

// Sizing says what a window's first size is measured in.
type Sizing uint8

// The sizings.
const (
	Scaled Sizing = iota // It grows with the screen's density, as far as the screen has room.
	Points               // The system's own unit, which is a pixel everywhere but on macOS.
	Pixels
)

// Open makes a window that hands its input to a reader, and is unseen until [Window.Show].
// It ties the goroutine to its thread. Its error is a sentence for the player.
func Open(title string, width, height int, sizing Sizing, reader *controls.Reader) (*Window, error) {
	// A context is its thread's. One that was left behind there would crash the driver at the next window.
	runtime.LockOSThread()
	if err := start(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True) // macOS offers no other kind.
	glfw.WindowHint(glfw.DepthBits, 0)                       // The renderer has its own.
	glfw.WindowHint(glfw.StencilBits, 0)
	// A full screen stays up while an invite is pasted on another.
	glfw.WindowHint(glfw.AutoIconify, glfw.False)
	glfw.WindowHint(glfw.Visible, glfw.False)
	switch sizing {
	case Scaled:
		glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	case Pixels:
		glfw.WindowHint(glfw.CocoaRetinaFramebuffer, glfw.False)
	}
	glfw.WindowHintString(glfw.X11ClassName, desktopEntry)
	glfw.WindowHintString(glfw.X11InstanceName, desktopEntry)
	handle, err := create(title, width, height)
	if err != nil {
		glfw.Terminate()
		const why = "Tumbledown needs OpenGL 4.1, and this display's graphics driver does not offer it (%w)."
		return nil, fmt.Errorf(why, err) //nolint:staticcheck // a sentence
	}
	handle.SetIcon([]image.Image{icon.Draw(16), icon.Draw(32), icon.Draw(48), icon.Draw(128)})
	if sizing == Scaled {
		fitScreen(handle, width, height)
	}
	handle.MakeContextCurrent()

	w := &Window{glfw: handle, input: input{reader: reader, pressedAs: map[glfw.Key]imgui.Key{}}}
	w.startImGui()
	w.input.listen(handle)
	return w, nil
}

// start begins GLFW. With no display, the binding only logs that, and panics at the next call.
func start() (err error) {
	defer func() {
		if recover() != nil || err != nil {
			const why = "Tumbledown cannot open a window, because there is no display; " +
				"`tumbledown sim` runs without one."
			err = errors.New(why) //nolint:staticcheck // a sentence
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

// Show puts the window on the screen.
func (w *Window) Show() { w.glfw.Show() }

// Close closes the window.
func (w *Window) Close() {
	stopImGui()
	glfw.Terminate()
}
