package leveledit

import (
	"fmt"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// PreviewView is the field of view, in degrees, that a [Preview] frames things for.
const PreviewView = 30

// Preview holds one item at a time, to take its picture.
type Preview struct {
	Files  *assets.Level
	draft  *level.Draft
	piece  level.Piece
	floor  level.Piece
	shapes viewport.Shapes
}

// NewPreview returns one that finds models as the level does.
func (ed *Editor) NewPreview() (*Preview, error) {
	const lighting = `{"settings": {"sun": {"direction": [-0.3, -0.7, 0.6]},
		"ambient": [0.6, 0.6, 0.68], "fog": {"density": 0}}}`
	p := &Preview{Files: ed.options.Game.FromText(ed.Path, nil)}
	var err error
	if p.draft, err = p.Files.Draft(); err == nil {
		_, err = p.draft.Configure(level.File{Text: []byte(lighting)})
	}
	return p, err
}

// Show returns a frame with an item in it, and a camera that it fills. It reports false if there is nothing to see.
func (p *Preview) Show(item Item) (f *world.Frame, camera geom.Pose, shows bool) {
	p.piece.Name = "shown"
	p.piece.Text = []byte(item.Text())
	p.draft.Put(&p.piece)
	f = p.draft.Frame()
	box := p.shapes.OwnBounds(f, p.piece.Entities[0])
	for _, e := range p.piece.Entities {
		box, shows = box.Union(p.shapes.OwnBounds(f, e)), shows || isSeen(f, e)
	}
	p.floor.Name = "floor"
	p.floor.Text = fmt.Appendf(nil,
		`{"position": %s, "scale": [%[2]g, 1, %[2]g], "components": {"collider": {"material": "metal"}}}`,
		document.Vector(geom.Up(box.Min.Y-0.51)), min(50+10*box.Size().Length(), 5000))
	p.draft.Put(&p.floor)
	camera.Orientation = geom.Euler(geom.V(-28, 150, 0).Scale(geom.Degree))
	sin, _ := geom.SinCos(PreviewView / 2 * geom.Degree)
	camera.Position = box.Center().AddScaled(camera.Orientation.Forward(), -0.46*box.Size().Length()/sin)
	return f, camera, shows
}
