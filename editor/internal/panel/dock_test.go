//go:build cgo

package panel

import (
	"runtime"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
)

func TestAPanelComesForwardOverOneThatHasTheFocus(t *testing.T) {
	runtime.LockOSThread()
	imgui.CreateContext()
	defer imgui.DestroyContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetDisplaySize(imgui.Vec2{X: 640, Y: 480})
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures)
	io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)

	var dock Dock
	var front string
	plan := func(space imgui.ID, _ imgui.Vec2) map[imgui.ID][]string {
		return map[imgui.ID][]string{Split(&space, imgui.DirDown, 0.5): {"Joints", "Plots"}}
	}
	panels := []Panel{{"Joints", func() { front = "Joints" }}, {"Plots", func() { front = "Plots" }}}
	after := func(do func()) string {
		for frame := range 5 {
			imgui.NewFrame()
			if frame == 0 {
				do()
			}
			dock.Draw("test", plan, panels)
			imgui.EndFrame()
		}
		return front
	}
	after(func() {})
	if got := after(func() { imgui.SetWindowFocusStr("Joints") }); got != "Joints" {
		t.Fatalf("%s is in front at first", got)
	}
	if got := after(func() { dock.Show("Plots") }); got != "Plots" {
		t.Errorf("%s is still in front", got)
	}
}
