//go:build cgo && linux

package shell

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

// editorRig is the editor in the real window. It is worked by X events alone, and looked at only to aim them.
type editorRig struct{ *rig }

func startEditor(t *testing.T, level string, width, height int) editorRig {
	t.Helper()
	d := editorRig{start(t, Options{Edit: level, Width: width, Height: height})}
	d.pointAt(imgui.Vec2{X: float32(width) / 2, Y: float32(height) / 2})
	return d
}

// act sends X events, and runs the editor until it has taken them all.
// In software, drawing those frames would be most of the cost.
func (d editorRig) act(commands ...string) {
	d.t.Helper()
	for _, command := range commands {
		d.x(command)
		d.window.Poll()
		d.unseen = true
		for idle := 0; idle < 3 && d.inEditor(); idle++ {
			happened, more := d.window.Step()
			testenv.Must(d.t, d.takeInput(happened, 1.0/60))
			testenv.Must(d.t, d.drawScreen(1.0/60))
			if more {
				idle = 0
			}
		}
	}
}

func (d editorRig) press(keys string) {
	d.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		d.act("key --delay 0 " + key)
	}
}

// hurry presses a key, types a text and presses Enter, all between two frames, as at a very low frame rate.
func (d editorRig) hurry(key, text string) {
	d.t.Helper()
	d.x("key --delay 0 " + key)
	for i, word := range strings.Fields(text) {
		if i > 0 {
			d.x("key --delay 0 space")
		}
		d.x("type --delay 0 -- " + word)
	}
	d.press("Return")
}

// find runs the first thing that the palette finds.
func (d editorRig) find(text string) { d.hurry("space", text) }

func (d editorRig) pointAt(at imgui.Vec2) { d.act(fmt.Sprintf("mousemove %.0f %.0f", at.X, at.Y)) }

// project returns where a point of the world is in the window.
func (d editorRig) project(point geom.Vec3) imgui.Vec2 {
	picture, area := d.editor.Picture(), d.editor.Area()
	corner := imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}
	size := imgui.Vec2{X: float32(area.Dx()), Y: float32(area.Dy())}
	seen := picture.Camera.Unapply(point)
	scale := size.Y / 2 / float32(math.Tan(float64(picture.FieldOfView*geom.Degree/2))) / -seen.Z
	return corner.Add(imgui.Vec2{X: size.X/2 + seen.X*scale, Y: size.Y/2 - seen.Y*scale})
}

func (d editorRig) aim(point geom.Vec3) { d.pointAt(d.project(point)) }

func (d editorRig) click(point geom.Vec3) {
	d.aim(point)
	d.act("click 1")
}

func (d editorRig) drag(from, to imgui.Vec2) {
	d.pointAt(from)
	d.act("mousedown 1")
	d.pointAt(from.Add(to).Mul(0.5))
	d.pointAt(to)
	d.act("mouseup 1")
}

// block draws with the box or ramp tool.
func (d editorRig) block(from, to geom.Vec3, height float32) {
	d.drag(d.project(from), d.project(to))
	d.click(to.Add(geom.Up(height)))
}

func (d editorRig) place(prefab string, points ...geom.Vec3) {
	d.find(prefab)
	for _, point := range points {
		d.click(point)
	}
	d.press("Escape")
}
