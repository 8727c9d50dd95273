//go:build cgo

package form

import (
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

	Err error // of the last edit

	revealed  string // the path that is highlighted
	scrolls   bool   // it has yet to be scrolled to
	active    active
	search    string
	searchBox panel.Line
}

// active is the field that is being dragged or typed in. An edit may take some ticks to show in the frame, and
// the simulation may write the field meanwhile, so the widget works on its own copy.
type active struct {
	path   string
	value  ecs.Value
	edited bool
	frame  int32 // when it was last active
}

// Reveal opens the sections down to a path, scrolls to it and highlights it.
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

// RemovableHeader is [Form.Header] with a button that removes the component, and reports whether that was clicked.
func (f *Form) RemovableHeader(path property.Path, v ecs.Value) (open, remove bool) {
	right := imgui.CursorPosX() + imgui.ContentRegionAvail().X
	imgui.SetNextItemAllowOverlap()
	open = f.Header(path, v)
	imgui.SameLineV(right-imgui.CalcTextSize("×").X-2*imgui.CurrentStyle().FramePadding().X, 0)
	remove = imgui.SmallButton("×##" + v.Name)
	ui.Tooltip("Remove the component")
	return open, remove
}

// AddMenu draws a menu of the components that can be added, and returns the one that was chosen, or nil.
func AddMenu(kinds func() []ecs.Kind) (chosen ecs.Kind) {
	imgui.Spacing()
	imgui.SetNextItemWidth(-1)
	if !imgui.BeginComboV("##add", "Add a component", imgui.ComboFlagsHeightLarge) {
		return nil
	}
	defer imgui.EndCombo()
	for i, kind := range kinds() {
		if ui.Choice(i, kind.Name(), false) {
			chosen = kind
		}
		ui.Tooltip(kind.Help())
	}
	return chosen
}

// Header draws a section's header alone, and reports whether it is open.
func (f *Form) Header(path property.Path, v ecs.Value) bool {
	// The title is the schema's, never a user's.
	title := path.Keys[len(path.Keys)-1]
	flags := imgui.TreeNodeFlagsDefaultOpen
	if len(v.Items) == 0 {
		flags |= imgui.TreeNodeFlagsBullet | imgui.TreeNodeFlagsLeaf
	}
	if f.scrolls && strings.HasPrefix(f.revealed+".", path.String()+".") {
		imgui.SetNextItemOpen(true)
	}
	if f.scrolls && f.revealed == path.String() {
		imgui.SetScrollHereYV(0)
		f.scrolls = false
	}
	open := imgui.CollapsingHeaderTreeNodeFlagsV(title+"###"+strings.Join(path.Keys, "."), flags)
	ui.Tooltip(v.Help)
	f.drawMenu(path, v)
	return open
}

// Fields draws a group's members, or a list's rows. The base is its default, or nil.
func (f *Form) Fields(path property.Path, v ecs.Value, base *ecs.Value) {
	for key, item := range property.Members(v) {
		if item.Kind != ecs.GroupField {
			f.field(path.To(key), item, property.Member(base, key))
			continue
		}
		draw := f.section
		if item.Optional { // Its row has the box that gives it, in place of a header.
			f.field(path.To(key), item, property.Member(base, key))
			draw = f.Fields
		}
		if item.Null {
			continue
		}
		imgui.IndentV(imgui.FontSize() / 2)
		draw(path.To(key), item, property.Member(base, key))
		imgui.UnindentV(imgui.FontSize() / 2)
	}
}

// field draws one row: a label and its widget. The base is its default, or nil.
func (f *Form) field(path property.Path, v ecs.Value, base *ecs.Value) {
	imgui.PushIDStr(strings.Join(path.Keys, "."))
	defer imgui.PopID()
	spelt := path.String()
	editable := v.Editable && f.Set != nil
	f.highlight(spelt)
	if f.drawMark(v, base) && editable {
		f.reset(path, *base)
	}
	drawLabel(v)
	f.drawMenu(path, v)
	imgui.SameLineV(max(min(0.44*imgui.WindowWidth(), 13*imgui.FontSize()),
		imgui.ItemRectMax().X-imgui.WindowPos().X+4), -1)

	isActive := f.active.path == spelt && f.active.frame == imgui.FrameCount()-1
	if isActive {
		v = f.active.value
	}
	imgui.BeginGroup()
	changed := f.drawValue(&v, editable)
	imgui.EndGroup()
	continues := isActive && f.active.edited
	if imgui.IsItemActive() {
		f.active = active{spelt, v, continues || changed, imgui.FrameCount()}
	}
	if changed {
		f.Err = f.Set(property.Edit{Path: path, JSON: property.JSON(v), Continues: continues})
	}
}

func (f *Form) reset(path property.Path, base ecs.Value) {
	if f.Reset != nil {
		f.Err = f.Reset(path)
		return
	}
	f.Err = f.Set(property.Edit{Path: path, JSON: property.JSON(base)})
}

func (f *Form) highlight(path string) {
	if path != f.revealed {
		return
	}
	from := imgui.CursorScreenPos()
	glow := ui.Accent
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
	middle := imgui.CursorScreenPos().Add(size.Mul(0.5))
	radius := size.X / 3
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
		f.Err = f.Set(property.Edit{Path: path, JSON: imgui.ClipboardText()})
	}
	imgui.EndPopup()
}
