//go:build cgo

package panel

import "github.com/AllenDang/cimgui-go/imgui"

// Rows draws only the rows that are in sight, as there may be a hundred thousand.
// It scrolls to one unless that is negative.
func Rows(count, scrollTo int, drawRow func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	clipper.Begin(int32(count))
	if scrollTo >= 0 {
		clipper.IncludeItemByIndex(int32(scrollTo))
	}
	for clipper.Step() {
		for i := int(clipper.DisplayStart()); i < int(clipper.DisplayEnd()); i++ {
			drawRow(i)
			if i == scrollTo && !imgui.IsItemVisible() {
				imgui.SetScrollHereY()
			}
		}
	}
}

// ArrowThrough lets the up and down arrows move a chosen row round a list, and reports whether they did.
func ArrowThrough(row *int, count int) (moved bool) {
	for key, by := range map[imgui.Key]int{imgui.KeyUpArrow: -1, imgui.KeyDownArrow: 1} {
		if imgui.IsKeyPressedBool(key) && count > 0 {
			*row = (*row + by + count) % count
			moved = true
		}
	}
	return moved
}

// DoubleClicked reports whether the last item has just been.
func DoubleClicked() bool {
	return imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
}

// Column is a table's, with its share of the width.
type Column struct {
	Title string
	Share float32
}

// BeginTable begins one that scrolls under its header. If it is true, follow it with imgui.EndTable.
func BeginTable(columns ...Column) bool {
	const flags = imgui.TableFlagsRowBg | imgui.TableFlagsScrollY | imgui.TableFlagsResizable |
		imgui.TableFlagsNoBordersInBody
	if !imgui.BeginTableV("table", int32(len(columns)), flags, imgui.Vec2{}, 0) {
		return false
	}
	imgui.TableSetupScrollFreeze(0, 1)
	for _, c := range columns {
		imgui.TableSetupColumnV(c.Title, imgui.TableColumnFlagsWidthStretch, c.Share, 0)
	}
	imgui.TableHeadersRow()
	return true
}

// TableRow draws a row that can be clicked anywhere, and reports whether it was.
// It calls also, if given, while the row is the last item.
func TableRow(id int, selected bool, also func(), cells ...string) (clicked bool) {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	imgui.TableNextColumn()
	left := imgui.CursorPosX()
	clicked = imgui.SelectableBoolV("##row", selected, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{})
	if also != nil {
		also()
	}
	imgui.SameLine()
	imgui.SetCursorPosX(left)
	for i, cell := range cells {
		if i > 0 {
			imgui.TableNextColumn()
		}
		imgui.TextUnformatted(cell)
	}
	return clicked
}
