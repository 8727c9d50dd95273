//go:build cgo

package viewport

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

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

// lifted brings a point a little nearer, so that a line on a surface is not lost in it.
func (l Lens) lifted(point geom.Vec3) mgl32.Vec3 {
	point = point.Lerp(l.Position, 0.01)
	return mgl32.Vec3{point.X, point.Y, point.Z}
}

// Paint makes the thin lines those of a scene that has yet to be drawn, and has ImGui draw the rest, under the panels.
func (s *Sketch) Paint(scene *gfx.Scene) {
	lens, list := SceneLens(scene), imgui.BackgroundDrawList()
	scene.Lines = scene.Lines[:0]
	for _, line := range s.Lines {
		if !line.Bold {
			scene.Lines = append(scene.Lines, gfx.Line{From: lens.lifted(line.From), To: lens.lifted(line.To), Color: mgl32.Vec4(line.Color)})
		} else if a, b, visible := lens.ProjectLine(line.From, line.To); visible {
			list.AddLineV(imgui.Vec2(a), imgui.Vec2(b), line.Color.packed(), 2)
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
