//go:build cgo

package editor

import (
	"image"

	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/inspect/panels"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// InspectorOptions says where an [Inspector] saves files, and how the game is extended.
type InspectorOptions struct {
	Levels, Replays string              // folders
	Overlays        []debugdraw.Overlay // the features'
}

// Inspector shows and edits a timeline. It changes no frame itself:
// an edit is a command, which goes into a tick's input.
type Inspector struct {
	Open        bool // its panels are on show
	NetworkOpen bool // the graphs of the game's link are

	panels *panels.Window
}

// NewInspector returns a closed inspector. It has ImPlot's context until [Inspector.Close], so there is one at a time.
func NewInspector(t *Timeline, options InspectorOptions) *Inspector {
	return &Inspector{panels: panels.New(t.playback, inspect.Options(options), t.report)}
}

// Selected returns the entity on show in a frame, or zero.
func (in *Inspector) Selected(f *world.Frame) ecs.Entity {
	if !in.Open {
		return 0
	}
	return in.panels.SelectedIn(f)
}

// FreeCamera returns the camera for a picture, or nil for the player's own.
func (in *Inspector) FreeCamera(p *netplay.Picture) *geom.Pose {
	return in.panels.FreeCamera(p, in.Open)
}

// Area returns the part of the window, in ImGui's units, in which the next [Inspector.Draw] expects the picture.
// Empty is all of it.
func (in *Inspector) Area() image.Rectangle { return in.panels.Area(in.Open) }

// Flying reports whether the keys are working the free camera.
func (in *Inspector) Flying() bool { return in.Open && in.panels.Flying() }

// Cancels reports whether it has a use for Esc.
func (in *Inspector) Cancels() bool { return in.Open && in.panels.Cancels() }

// Draw draws the panels, in an ImGui frame of some seconds, and adds the overlays to the scene of the timeline's
// picture. Call it while it is closed too. It reports whether the player asked to take the controls, or to let go of
// them.
func (in *Inspector) Draw(p *netplay.Picture, scene *gfx.Scene, seconds float32) (swapsControls bool) {
	defer in.panels.DrawNetwork(&in.NetworkOpen)
	return in.panels.Draw(in.Open, p, scene, seconds)
}

// Close waits for the files that are being saved. ImGui's context must still be there.
func (in *Inspector) Close() { in.panels.Close() }
