//go:build cgo

package panel

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/editor/internal/viewport"
	"tumbledown/gfx"
	"tumbledown/sim/geom"
)

var shade = viewport.Color{0.05, 0.04, 0.08, 0.75}

// Vec4 returns a colour as ImGui's styles take it.
func Vec4(c viewport.Color) imgui.Vec4 { return imgui.Vec4{X: c[0], Y: c[1], Z: c[2], W: c[3]} }

// Packed returns a colour as ImGui's draw lists take it.
func Packed(c viewport.Color) uint32 { return imgui.ColorConvertFloat4ToU32(Vec4(c)) }

// SceneLens returns the lens of a scene whose picture fills an area, or the window if that is empty.
func SceneLens(scene *gfx.Scene, area image.Rectangle) viewport.Lens {
	at, turn := scene.Camera.Position, scene.Camera.Orientation
	corner, size := Bounds(area)
	lens := viewport.Lens{
		FieldOfView: scene.Camera.FieldOfView, Corner: viewport.Point(corner), Size: viewport.Point(size),
	}
	lens.Position = geom.V(at[0], at[1], at[2])
	lens.Orientation = geom.Quat{X: turn.V[0], Y: turn.V[1], Z: turn.V[2], W: turn.W}
	return lens
}

// Paint gives a sketch's thin lines to a scene that has yet to be drawn, and has ImGui draw the rest, under the panels.
func Paint(s *viewport.Sketch, lens viewport.Lens, scene *gfx.Scene) {
	list := imgui.BackgroundDrawList()
	list.PushClipRect(imgui.Vec2(lens.Corner), imgui.Vec2(lens.Corner).Add(imgui.Vec2(lens.Size)))
	defer list.PopClipRect()
	for _, r := range s.Rects {
		list.AddRectFilled(imgui.Vec2(r.Min), imgui.Vec2(r.Max), Packed(r.Fill))
		list.AddRect(imgui.Vec2(r.Min), imgui.Vec2(r.Max), Packed(r.Edge))
	}
	lifted := func(point geom.Vec3) mgl32.Vec3 { // a little nearer, so that a line on a surface is not lost in it
		point = point.Lerp(lens.Position, 0.01)
		return mgl32.Vec3{point.X, point.Y, point.Z}
	}
	type stroke struct {
		from, to viewport.Point
		color    viewport.Color
	}
	var bold []stroke
	scene.Lines = scene.Lines[:0]
	for _, line := range s.Lines {
		if !line.Bold {
			thin := gfx.Line{From: lifted(line.From), To: lifted(line.To), Color: mgl32.Vec4(line.Color)}
			scene.Lines = append(scene.Lines, thin)
		} else if a, b, visible := lens.ProjectLine(line.From, line.To); visible {
			// It must show against sky and stone alike.
			list.AddLineV(imgui.Vec2(a), imgui.Vec2(b), Packed(shade.Faded(0.6*line.Color[3])), 4)
			bold = append(bold, stroke{a, b, line.Color})
		}
	}
	for _, line := range bold {
		list.AddLineV(imgui.Vec2(line.from), imgui.Vec2(line.to), Packed(line.color), 2)
	}
	paintLabels(s.Labels, lens, list)
}

// paintLabels moves a text down a few lines if another is in its place.
func paintLabels(labels []viewport.Label, lens viewport.Lens, list *imgui.DrawList) {
	const tidied, furthest = 60, 3 // texts, lines
	var taken []image.Rectangle
	for _, label := range labels {
		point, visible := lens.Project(label.At)
		if !visible {
			continue
		}
		list.AddCircleFilled(imgui.Vec2(point), 4, Packed(shade))
		list.AddCircleFilled(imgui.Vec2(point), 3, Packed(label.Color))
		if label.Text == "" {
			continue
		}
		size := imgui.CalcTextSize(label.Text)
		box := image.Rect(0, 0, int(size.X)+8, int(size.Y)+2).Add(image.Pt(int(point.X)+7, int(point.Y-size.Y/2)-1))
		for lines := 0; lines < furthest && slices.ContainsFunc(taken, box.Overlaps); lines++ {
			box = box.Add(image.Pt(0, box.Dy()))
		}
		if len(taken) < tidied {
			taken = append(taken, box)
		}
		corner := imgui.Vec2{X: float32(box.Min.X), Y: float32(box.Min.Y)}
		list.AddRectFilledV(corner, imgui.Vec2{X: float32(box.Max.X), Y: float32(box.Max.Y)}, Packed(shade), 3, 0)
		list.AddTextVec2(corner.Add(imgui.Vec2{X: 4, Y: 1}), Packed(label.Color), label.Text)
	}
}
