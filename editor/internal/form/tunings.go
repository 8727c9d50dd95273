//go:build cgo

package form

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/tuning"
	"tumbledown/internal/ui"
)

// Tunings lists what was tuned in play, each with a box for whether it is to be kept.
func Tunings(changes []tuning.Change) {
	const flags, mostRows = imgui.TableFlagsRowBg | imgui.TableFlagsSizingStretchProp, 10
	height := mostRows * imgui.FrameHeightWithSpacing()
	imgui.SetNextWindowSizeConstraints(imgui.Vec2{}, imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: height})
	imgui.BeginChildStrV("tuned", imgui.Vec2{}, imgui.ChildFlagsAutoResizeY, 0)
	defer imgui.EndChild()
	if len(changes) == 0 || !imgui.BeginTableV("changes", 5, flags, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	imgui.TableSetupColumnV("Keep", imgui.TableColumnFlagsWidthFixed, 0, 0)
	for i, title := range [...]string{"In", "Key", "Was", "Now"} {
		imgui.TableSetupColumnV(title, imgui.TableColumnFlagsWidthStretch, [...]float32{3, 6, 2, 3}[i], 0)
	}
	imgui.TableHeadersRow()
	for i := range changes {
		imgui.TableNextColumn()
		imgui.PushIDInt(int32(i))
		imgui.Checkbox("##keep", &changes[i].Keep)
		imgui.PopID()
		for _, cell := range changes[i].Cells() {
			imgui.TableNextColumn()
			imgui.AlignTextToFramePadding()
			ui.Text(cell)
		}
	}
}
