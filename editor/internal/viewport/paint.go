//go:build cgo

package viewport

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/gfx"
	_ "tumbledown/internal/ui" // ImGui does not link without it.
	"tumbledown/sim/geom"
)

func (c Color) packed() uint32 {
	return imgui.ColorConvertFloat4ToU32(imgui.Vec4{X: c[0], Y: c[1], Z: c[2], W: c[3]})
}

// SceneLens returns the lens that a scene is seen through.
func SceneLens(scene *gfx.Scene) Lens {
	at, turn := scene.Camera.Position, scene.Camera.Orientation
	pose := geom.Pose{Position: geom.V(at[0], at[1], at[2]), Orientation: geom.Quat{X: turn.V[0], Y: turn.V[1], Z: turn.V[2], W: turn.W}}
	return Screen(pose, scene.Camera.FieldOfView)
}

// Paint adds the thin lines to a scene that has yet to be drawn, and has ImGui draw the rest, under the panels.
func (s *Sketch) Paint(scene *gfx.Scene) {
	lens, list := SceneLens(scene), imgui.BackgroundDrawList()
	for _, line := range s.Lines {
		if a, b, visible := lens.ProjectLine(line.From, line.To); visible {
			list.AddLineV(imgui.Vec2(a), imgui.Vec2(b), line.Color.packed(), map[bool]float32{false: 1, true: 2}[line.Bold])
		}
	}
	shadow := Color{0.05, 0.04, 0.08, 0.75}.packed()
	for _, label := range s.Labels {
		point, visible := lens.Project(label.At)
		if !visible {
			continue
		}
		list.AddCircleFilled(imgui.Vec2(point), 4, shadow)
		if list.AddCircleFilled(imgui.Vec2(point), 3, label.Color.packed()); label.Text != "" {
			size, pad := imgui.CalcTextSize(label.Text), imgui.Vec2{X: 4, Y: 1}
			corner := imgui.Vec2{X: float32(int(point.X + 11)), Y: float32(int(point.Y - size.Y/2))}
			list.AddRectFilledV(corner.Sub(pad), corner.Add(size).Add(pad), shadow, 3, 0)
			list.AddTextVec2(corner, label.Color.packed(), label.Text)
		}
	}
}
