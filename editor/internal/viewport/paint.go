//go:build cgo

package viewport

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	_ "tumbledown/internal/ui" // ImGui does not link without it.
	"tumbledown/sim/geom"
)

var shade = Color{0.05, 0.04, 0.08, 0.75}

// stroke is a line on the screen.
type stroke struct {
	from, to Point
	color    Color
}

// Vec4 returns c as ImGui's styles take it.
func (c Color) Vec4() imgui.Vec4 { return imgui.Vec4{X: c[0], Y: c[1], Z: c[2], W: c[3]} }

// Packed returns c as ImGui's draw lists take it.
func (c Color) Packed() uint32 { return imgui.ColorConvertFloat4ToU32(c.Vec4()) }

// SceneLens returns the lens that a scene is seen through.
func SceneLens(scene *gfx.Scene) Lens {
	at, turn := scene.Camera.Position, scene.Camera.Orientation
	pose := geom.Pose{
		Position: geom.V(at[0], at[1], at[2]), Orientation: geom.Quat{
			X: turn.V[0], Y: turn.V[1], Z: turn.V[2], W: turn.W,
		},
	}
	return Screen(pose, scene.Camera.FieldOfView)
}

// lifted brings a point a little nearer, so that a line on a surface is not lost in it.
func (l Lens) lifted(point geom.Vec3) mgl32.Vec3 {
	point = point.Lerp(l.Position, 0.01)
	return mgl32.Vec3{point.X, point.Y, point.Z}
}

// Paint makes the thin lines those of a scene that has yet to be drawn, and has ImGui draw the rest, under the panels.
func (s *Sketch) Paint(scene *gfx.Scene) { s.PaintIn(SceneLens(scene), scene) }

// PaintIn is [Sketch.Paint] for a picture that may not fill the window.
func (s *Sketch) PaintIn(lens Lens, scene *gfx.Scene) {
	list := imgui.BackgroundDrawList()
	list.PushClipRect(imgui.Vec2(lens.Corner), imgui.Vec2(lens.Corner).Add(imgui.Vec2(lens.Size)))
	defer list.PopClipRect()
	scene.Lines = scene.Lines[:0]
	var bold []stroke
	for _, line := range s.Lines {
		if !line.Bold {
			scene.Lines = append(scene.Lines, gfx.Line{
				From: lens.lifted(line.From), To: lens.lifted(line.To), Color: mgl32.Vec4(line.Color),
			})
		} else if a, b, visible := lens.ProjectLine(line.From, line.To); visible {
			// It must show against sky and stone alike.
			list.AddLineV(imgui.Vec2(a), imgui.Vec2(b), shade.Faded(0.6*line.Color[3]).Packed(), 4)
			bold = append(bold, stroke{a, b, line.Color})
		}
	}
	for _, line := range bold {
		list.AddLineV(imgui.Vec2(line.from), imgui.Vec2(line.to), line.color.Packed(), 2)
	}
	s.paintLabels(lens, list)
}

// paintLabels moves a text down a few lines if another is in its place.
func (s *Sketch) paintLabels(lens Lens, list *imgui.DrawList) {
	const tidied, furthest = 60, 3 // texts, lines
	var taken []image.Rectangle
	for _, label := range s.Labels {
		point, visible := lens.Project(label.At)
		if !visible {
			continue
		}
		list.AddCircleFilled(imgui.Vec2(point), 4, shade.Packed())
		list.AddCircleFilled(imgui.Vec2(point), 3, label.Color.Packed())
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
		list.AddRectFilledV(corner, imgui.Vec2{X: float32(box.Max.X), Y: float32(box.Max.Y)}, shade.Packed(), 3, 0)
		list.AddTextVec2(corner.Add(imgui.Vec2{X: 4, Y: 1}), label.Color.Packed(), label.Text)
	}
}
