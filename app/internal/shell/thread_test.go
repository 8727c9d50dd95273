//go:build cgo

package shell

import (
	"runtime"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"tumbledown/app/internal/window"
	"tumbledown/tests/testenv"
)

func TestAGoroutineKeepsItsWindowsContextWhileItWaits(t *testing.T) {
	testenv.Display(t)
	w, err := window.Open("", 160, 90, window.Pixels, nil)
	testenv.Must(t, err)
	defer w.Close()
	for range 10 {
		taken := make(chan struct{})
		go func() { // This takes the thread of the goroutine that waits for it, if it can.
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			close(taken)
			<-t.Context().Done()
		}()
		<-taken
		if glfw.GetCurrentContext() == nil {
			t.Fatal("the context was left on another thread")
		}
	}
}
