package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/property"
	"tumbledown/sim/ecs"
	"tumbledown/sim/inspect"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// Component is one of the selected entity's.
type Component struct {
	Path      property.Path
	Value     ecs.Value
	Base      *ecs.Value // as the level has it, or nil
	Removable bool       // and not one that only the simulation gives
}

// Components returns the selected entity's. What makes it what it is comes before what everything has.
func (in *Inspector) Components() (components []Component) {
	loaded := in.asLoaded()
	values := inspect.Components(in.Frame, in.Entity).Items
	common := []string{world.Bodies.Name(), world.Colliders.Name()}
	slices.SortStableFunc(values, func(a, b ecs.Value) int {
		return slices.Index(common, a.Name) - slices.Index(common, b.Name)
	})
	for _, value := range values {
		if value.Name == kcc.Controllers.Name() {
			value = property.Without(value, "running") // It has a table of its own.
		}
		components = append(components, Component{
			Path:      property.Path{Owner: in.Selected}.To(value.Name),
			Value:     property.Relevant(value),
			Base:      property.Member(loaded, value.Name),
			Removable: in.Status.MayEdit && property.Kind(in.Frame, value.Name).Authored(),
		})
	}
	return components
}

// asLoaded returns the selected entity's components as the level has them, or nil.
// It leaves out the velocities, so that those are never marked as changed.
func (in *Inspector) asLoaded() *ecs.Value {
	start := in.tracker().Start
	e := start.Find(in.Selected)
	if e == 0 {
		return nil
	}
	loaded := inspect.Components(start, e)
	if body := property.Member(&loaded, world.Bodies.Name()); body != nil {
		*body = property.Without(*body, "velocity", "angular_velocity")
	}
	return &loaded
}

// Delete removes the selected entity, and all that is below it.
func (in *Inspector) Delete() { in.Set(in.Selected+".delete", "true") }

// Addable returns the components that the selected entity can be given.
func (in *Inspector) Addable() []ecs.Kind { return property.Addable(in.Frame, in.Entity) }

// Add gives the selected entity a component, or one more joint, and what that needs.
// If any of it would be refused, nothing changes.
func (in *Inspector) Add(kind ecs.Kind) {
	edit := property.Edit{Path: property.Path{Owner: in.Selected}.To(kind.Name()), JSON: "{}"}
	if kind == world.Joints {
		edit.JSON = listJSON(append(in.jointsJSON(), property.NewJoint))
	}
	edits := append(property.Requirements(in.Frame, in.Entity, kind), edit)
	trial := in.Frame.Clone()
	for _, edit := range edits {
		if in.Toasts.Warn(trial.Apply(world.Command{Kind: world.Set, Path: edit.String(), Value: edit.JSON})) {
			return
		}
	}
	for _, edit := range edits {
		if !in.Set(edit.String(), edit.JSON) {
			return
		}
	}
	in.ui.Reveal(edit.String())
}

// Remove takes a component from the selected entity, unless another needs it.
func (in *Inspector) Remove(c Component) { in.Set(c.Path.String(), "null") }

// RemoveJoint takes one joint from the selected entity's list.
func (in *Inspector) RemoveJoint(index int) {
	path := property.Path{Owner: in.Selected}.To(world.Joints.Name())
	in.Set(path.String(), listJSON(slices.Delete(in.jointsJSON(), index, index+1)))
}

// jointsJSON returns the selected entity's joints as a level would give them.
func (in *Inspector) jointsJSON() (joints []string) {
	if list := property.Member(new(inspect.Components(in.Frame, in.Entity)), world.Joints.Name()); list != nil {
		for _, joint := range list.Items {
			joints = append(joints, property.JSON(property.Editable(joint)))
		}
	}
	return joints
}

func listJSON(items []string) string { return "[" + strings.Join(items, ",") + "]" }

// BodyStatus says in a line how the selected entity's body is doing.
func (in *Inspector) BodyStatus() string {
	f := in.Frame
	body := f.Body(in.Entity)
	sleep := "awake"
	if f.Physics.Asleep(body) {
		sleep = "asleep"
	}
	text := fmt.Sprintf("%.2f m/s · %s · contacts: %d", f.Physics.Velocity(body).Length(), sleep, len(f.Touches(body)))
	if status := overlay.Status(in.Overlays, f, in.Entity); status != "" {
		text += " · " + status
	}
	return text
}

// JointStatus says how one of the selected entity's joints stands.
func (in *Inspector) JointStatus(index int) string {
	if j, holds := findJoint(in.Frame, in.Entity, index); holds {
		return fmt.Sprintf("%s · %.0f N", j.Reading(), j.Force)
	}
	return "its other end is gone"
}

// ProcessorRow is one of a KCC's processors: its name, source, priority, and what became of it in this tick.
type ProcessorRow struct {
	Cells [4]string
	Ran   bool
}

// Processors returns those of the selected entity's KCC, in the order that they run.
func (in *Inspector) Processors() (rows []ProcessorRow) {
	f := in.Frame
	for _, r := range kcc.Controllers.Get(f, in.Entity).Registrations() {
		source := r.Source.Words()[r.Source]
		if r.Source == kcc.Collision {
			source += " with " + f.Name(r.Collider)
		}
		status := strings.ReplaceAll(r.Status.Words()[r.Status], "_", " ")
		if r.Suppressed {
			status = strings.TrimPrefix(status+", suppressed", "active, ")
		}
		name := f.Names().Name(r.Processor.Target(), uint64(r.Processor))
		cells := [...]string{name, source, strconv.Itoa(int(r.Priority)), status}
		rows = append(rows, ProcessorRow{cells, r.Runs() && !r.Suppressed})
	}
	return rows
}

// Placement returns the selected entity's position and rotation.
func (in *Inspector) Placement() ecs.Value { return inspect.Pose(in.Frame, in.Entity) }
