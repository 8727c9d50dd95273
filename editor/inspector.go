//go:build cgo

package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/sim/ecs"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// Inspector is the inspector's window.
type Inspector struct {
	Open bool

	selected   ecs.Entity
	config     string
	filter     string
	movingOnly bool
	stepWanted bool
	form       form
}

// NewInspector returns a closed inspector.
func NewInspector() *Inspector {
	return &Inspector{config: "movement", movingOnly: true}
}

// Selected returns the entity on show, or zero.
func (in *Inspector) Selected() ecs.Entity {
	if !in.Open {
		return 0
	}
	return in.selected
}

// TakeStep reports whether the step button was pressed since the last call.
func (in *Inspector) TakeStep() bool {
	wanted := in.stepWanted
	in.stepWanted = false
	return wanted
}

// Draw shows a frame. Each edit goes to set, which says if it is refused. With a nil set, nothing can be edited.
func (in *Inspector) Draw(f *world.Frame, paused *bool, set func(path, value string) error) {
	if !in.Open {
		return
	}
	const margin = 10
	screen := imgui.CurrentIO().DisplaySize()
	size := imgui.Vec2{X: min(30*imgui.FontSize(), screen.X-2*margin), Y: screen.Y - 2*margin - 0.06*screen.Y}
	imgui.SetNextWindowPosV(imgui.Vec2{X: screen.X - margin - size.X, Y: margin}, imgui.CondFirstUseEver, imgui.Vec2{})
	imgui.SetNextWindowSizeV(size, imgui.CondFirstUseEver)
	if in.form.set = set; imgui.BeginV("Inspector", &in.Open, imgui.WindowFlagsNoCollapse) {
		in.drawContents(f, paused)
	}
	imgui.End()
}

func (in *Inspector) drawContents(f *world.Frame, paused *bool) {
	in.form.processors = f.Library().ProcessorNames()
	in.drawClock(f, paused)
	if imgui.BeginTabBar("tabs") {
		if imgui.BeginTabItem("Entities") {
			in.drawEntities(f)
			imgui.EndTabItem()
		}
		if imgui.BeginTabItem("Configs") {
			in.drawConfigs(f)
			imgui.EndTabItem()
		}
		imgui.EndTabBar()
	}
	in.form.drawRefusal()
}

func (in *Inspector) drawClock(f *world.Frame, paused *bool) {
	label, size := "Pause###pause", imgui.Vec2{X: 5 * imgui.FontSize()}
	if *paused {
		label = "Play###pause"
	}
	if imgui.ButtonV(label, size) {
		*paused = !*paused
	}
	imgui.SameLine()
	in.stepWanted = imgui.ButtonV("Step", size) || in.stepWanted
	imgui.SameLine()
	counts := f.Physics.Counts()
	ui.Dim(fmt.Sprintf("tick %d · %d awake · %d contacts", f.Tick, counts.Awake, counts.Contacts))
}

func (in *Inspector) drawEntities(f *world.Frame) {
	imgui.SetNextItemWidth(-8 * imgui.FontSize())
	imgui.InputTextWithHint("##filter", "Search by name", &in.filter, 0, nil)
	imgui.SameLine()
	imgui.Checkbox("Bodies only", &in.movingOnly)

	var listed []ecs.Entity
	filter := strings.ToLower(in.filter)
	for e := range f.Stores().All() {
		if (!in.movingOnly || world.Bodies.Has(f, e)) && (filter == "" || strings.Contains(strings.ToLower(f.Name(e)), filter)) {
			listed = append(listed, e)
		}
	}
	drawList(len(listed), func(i int) {
		if ui.Choice(i, f.Name(listed[i]), listed[i] == in.selected) {
			in.selected = listed[i]
		}
	})
	if in.form.beginDetails(); f.Stores().Alive(in.selected) {
		name := f.Name(in.selected)
		ui.Heading(name)
		in.form.drawFields(name, f.InspectPose(in.selected).Items, true)
		components := f.Inspect(in.selected).Items
		if i := slices.IndexFunc(components, func(c ecs.Value) bool { return c.Name == kcc.Controllers.Name() }); i >= 0 {
			in.drawKCC(f, name+"."+components[i].Name, components[i])
			components = slices.Delete(components, i, i+1)
		}
		for _, component := range components {
			in.form.drawSection(name+"."+component.Name, component.Name, component)
		}
	} else {
		ui.Dim("Choose an entity.")
	}
	imgui.EndChild()
}

func (in *Inspector) drawConfigs(f *world.Frame) {
	names := f.Library().ConfigNames()
	drawList(len(names), func(i int) {
		if ui.Choice(i, names[i], names[i] == in.config) {
			in.config = names[i]
		}
	})
	in.form.beginDetails()
	if config, err := f.InspectConfig(in.config); err == nil {
		ui.Heading(in.config)
		ui.Dim(config.Help)
		in.form.drawFields("config."+in.config, config.Items, true)
	}
	imgui.EndChild()
}

// drawList draws only the rows that are in sight, as a level may have a hundred thousand.
func drawList(count int, drawRow func(i int)) {
	height := min(8*imgui.TextLineHeightWithSpacing(), imgui.ContentRegionAvail().Y/3)
	if imgui.BeginChildStrV("list", imgui.Vec2{Y: height}, imgui.ChildFlagsBorders|imgui.ChildFlagsResizeY, 0) {
		clipper := imgui.NewListClipper()
		for clipper.Begin(int32(count)); clipper.Step(); {
			for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
				drawRow(int(i))
			}
		}
		clipper.Destroy()
	}
	imgui.EndChild()
}
