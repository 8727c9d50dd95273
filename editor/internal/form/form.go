//go:build cgo

package form

import (
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
)

// Form draws values. It must last from one drawn frame to the next, and each of its functions may be nil.
type Form struct {
	Set func(property.Edit) error // nil shows values only
	// takes a value back to its default; nil sets the default like any other value
	Reset   func(property.Path) error
	Choices func(target string) []string   // the names that a reference can take; with none, it is typed
	Follow  func(target, name string)      // goes to what a reference names
	Menu    func(property.Path, ecs.Value) // adds items to the menu that a right click on a label or header opens

	Refusal error // of the last edit

	revealed  string // the path that is lit
	scrolls   bool   // it has yet to be scrolled to
	held      held
	search    string
	searchBox panel.Line
}

// held is the field in the user's hand. An edit may take some ticks to show in the frame, and the
// simulation may write the field meanwhile, so the widget works on its own copy.
type held struct {
	path   string
	value  ecs.Value
	edited bool
	frame  int32 // when it was last in hand
}

// Reveal opens the sections down to a path, scrolls to it and lights it.
func (f *Form) Reveal(path string) {
	f.revealed = path
	f.scrolls = true
}

// section draws a group or a list under a header, which is the path's last key. The base is its default, or nil.
func (f *Form) section(path property.Path, v ecs.Value, base *ecs.Value) {
	if f.Header(path, v) {
		f.Fields(path, v, base)
	}
}

// Header draws a section's header alone, and reports whether it is open.
func (f *Form) Header(path property.Path, v ecs.Value) bool {
	// The title is the schema's, never a user's.
	title, flags := path.Keys[len(path.Keys)-1], imgui.TreeNodeFlagsDefaultOpen
	if len(v.Items) == 0 {
		flags |= imgui.TreeNodeFlagsBullet | imgui.TreeNodeFlagsLeaf
	}
	if f.scrolls && strings.HasPrefix(f.revealed, path.String()+".") {
		imgui.SetNextItemOpen(true)
	}
	open := imgui.CollapsingHeaderTreeNodeFlagsV(title+"###"+strings.Join(path.Keys, "."), flags)
	ui.Tooltip(v.Help)
	f.drawMenu(path, v)
	return open
}

// Fields draws a group's members, or a list's rows. The base is its default, or nil.
func (f *Form) Fields(path property.Path, v ecs.Value, base *ecs.Value) {
	for i, item := range v.Items {
		key := item.Name
		if v.Kind == ecs.ListField {
			key = strconv.Itoa(i)
		}
		if !v.Editable {
			locked := *item.Field
			locked.Editable = false
			item.Field = &locked
		}
		if item.Kind != ecs.GroupField {
			f.Field(path.To(key), item, property.Member(base, key))
			continue
		}
		imgui.IndentV(imgui.FontSize() / 2)
		f.section(path.To(key), item, property.Member(base, key))
		imgui.UnindentV(imgui.FontSize() / 2)
	}
}

// Field draws one row: a label and its widget. The base is its default, or nil.
func (f *Form) Field(path property.Path, v ecs.Value, base *ecs.Value) {
	imgui.PushIDStr(strings.Join(path.Keys, "."))
	defer imgui.PopID()
	spelt, editable := path.String(), v.Editable && f.Set != nil
	f.light(spelt)
	if f.drawMark(v, base) && editable {
		f.reset(path, *base)
	}
	drawLabel(v)
	f.drawMenu(path, v)
	imgui.SameLineV(max(min(0.44*imgui.WindowWidth(), 13*imgui.FontSize()),
		imgui.ItemRectMax().X-imgui.WindowPos().X+4), -1)

	inHand := f.held.path == spelt && f.held.frame == imgui.FrameCount()-1
	if inHand {
		v = f.held.value
	}
	imgui.BeginGroup()
	changed := f.drawValue(&v, editable)
	imgui.EndGroup()
	continues := inHand && f.held.edited
	if imgui.IsItemActive() {
		f.held = held{spelt, v, continues || changed, imgui.FrameCount()}
	}
	if changed {
		f.Refusal = f.Set(property.Edit{Path: path, JSON: property.JSON(v), Continues: continues})
	}
}

func (f *Form) reset(path property.Path, base ecs.Value) {
	if f.Reset != nil {
		f.Refusal = f.Reset(path)
		return
	}
	f.Refusal = f.Set(property.Edit{Path: path, JSON: property.JSON(base)})
}

func (f *Form) light(path string) {
	if path != f.revealed {
		return
	}
	from, glow := imgui.CursorScreenPos(), ui.Accent
	glow.W = 0.35
	to := from.Add(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.FrameHeight()})
	imgui.WindowDrawList().AddRectFilledV(from, to, imgui.ColorConvertFloat4ToU32(glow), 3, 0)
	if f.scrolls && !imgui.IsWindowAppearing() { // A new window does not know its height yet.
		imgui.SetScrollHereY()
		f.scrolls = false
	}
}

// drawMark draws a dot before a value that is not its default, and reports whether that was clicked.
func (f *Form) drawMark(v ecs.Value, base *ecs.Value) (clicked bool) {
	size := imgui.Vec2{X: 0.7 * imgui.FontSize(), Y: imgui.FrameHeight()}
	defer imgui.SameLineV(0, 2)
	if len(property.Differences(property.Path{}, v, base)) == 0 {
		imgui.Dummy(size)
		return false
	}
	middle, radius := imgui.CursorScreenPos().Add(size.Mul(0.5)), size.X/3
	clicked = imgui.InvisibleButton("reset", size)
	if imgui.IsItemHovered() {
		radius = size.X / 2
	}
	imgui.WindowDrawList().AddCircleFilled(middle, radius, imgui.ColorConvertFloat4ToU32(ui.Accent))
	ui.Tooltip("Changed. Click to reset it to " + property.JSON(*base))
	return clicked
}

func drawLabel(v ecs.Value) {
	imgui.AlignTextToFramePadding()
	imgui.BeginGroup()
	imgui.TextUnformatted(v.Name)
	if v.Unit != "" && v.Unit != colorUnit {
		imgui.SameLineV(0, 4)
		imgui.BeginDisabled()
		imgui.TextUnformatted(v.Unit)
		imgui.EndDisabled()
	}
	imgui.EndGroup()
	ui.Tooltip(v.Help)
}

func (f *Form) drawMenu(path property.Path, v ecs.Value) {
	if !imgui.BeginPopupContextItemV("menu "+strings.Join(path.Keys, "."), imgui.PopupFlagsMouseButtonRight) {
		return
	}
	if f.Menu != nil {
		f.Menu(path, v)
	}
	if imgui.MenuItemBool("Copy the path") {
		imgui.SetClipboardText(path.String())
	}
	if imgui.MenuItemBool("Copy the value") {
		imgui.SetClipboardText(property.JSON(v))
	}
	if imgui.MenuItemBoolV("Paste a value", "", false, v.Editable && f.Set != nil) {
		f.Refusal = f.Set(property.Edit{Path: path, JSON: imgui.ClipboardText()})
	}
	imgui.EndPopup()
}
