//go:build cgo

package gltest

import (
	"log"
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/gfx"
	"tumbledown/tests/testenv"
)

// The size of the window, which is that of the largest picture.
const width, height = 1280, 720

var (
	window   *glfw.Window
	renderer *gfx.Renderer
)

func init() { runtime.LockOSThread() } // GLFW wants the main thread

// Main is a package's TestMain.
func Main(m *testing.M) {
	if os.Getenv("DISPLAY") != "" {
		if err := open(); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

func open() (err error) {
	if err = glfw.Init(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.Visible, glfw.False)
	if window, err = glfw.CreateWindow(width, height, "", nil, nil); err != nil {
		return err
	}
	window.MakeContextCurrent()
	defer glfw.DetachCurrentContext()
	renderer, err = gfx.New()
	return err
}

// Renderer takes the context for one test, and returns its renderer.
func Renderer(tb testing.TB, quality gfx.Quality) *gfx.Renderer {
	tb.Helper()
	testenv.Display(tb)
	runtime.LockOSThread()
	window.MakeContextCurrent()
	tb.Cleanup(func() {
		glfw.DetachCurrentContext()
		runtime.UnlockOSThread()
	})
	renderer.Quality = quality
	renderer.RealTime = false
	return renderer
}

// Buffers counts those on the GPU.
func Buffers() (count int) {
	for name := range uint32(100000) {
		if gl.IsBuffer(name) {
			count++
		}
	}
	return count
}
