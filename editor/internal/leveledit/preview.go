package leveledit

import (
	"fmt"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/jsontree"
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
	box, shows := p.put(item.Text())
	if size := box.Size().Length(); size > 0 && (size < 0.5 || size > 100) { // The camera would clip it.
		scale := document.Vector(geom.V(2, 2, 2).Scale(1 / size))
		box, shows = p.put(jsontree.Set(item.Text(), document.Path{"scale"}, scale))
	}
	camera.Orientation = p.bestView(level.IsModel(item.Prefab))
	sin, _ := geom.SinCos(PreviewView / 2 * geom.Degree)
	camera.Position = box.Center().AddScaled(camera.Orientation.Forward(), -0.46*box.Size().Length()/sin)
	p.floor.Name = "floor"
	p.floor.Text = fmt.Appendf(nil,
		`{"position": %s, "scale": [%[2]g, 1, %[2]g], "components": {"collider": {"material": "metal"}}}`,
		document.Vector(geom.Up(min(box.Min.Y, camera.Position.Y-1)-0.51)), min(50+10*box.Size().Length(), 5000))
	p.draft.Put(&p.floor)
	return p.draft.Frame(), camera, shows
}

// put builds an entry, and returns the bounds of what there is to see of it.
func (p *Preview) put(text string) (box geom.Box, shows bool) {
	p.piece.Name = "shown"
	p.piece.Text = []byte(text)
	p.draft.Put(&p.piece)
	f := p.draft.Frame()
	for _, e := range p.piece.Entities {
		if !isSeen(f, e) {
			continue
		}
		if !shows {
			box = p.shapes.OwnBounds(f, e)
		}
		box, shows = box.Union(p.shapes.OwnBounds(f, e)), true
	}
	return box, shows
}

// bestView looks at the front from above, unless much more shows from elsewhere: a banner has only one side.
// The built-in prefabs face -Z, and by glTF's rule others face +Z.
func (p *Preview) bestView(facesZ bool) (best geom.Quat) {
	const muchMore = 1.6
	front := float32(150)
	if facesZ {
		front -= 180
	}
	most := float32(-1)
	for _, pitch := range [...]float32{-28, 28} {
		for _, yaw := range [...]float32{0, 180, 90, 270} {
			view := geom.Euler(geom.V(pitch, front+yaw, 0).Scale(geom.Degree))
			var area float32
			for _, e := range p.piece.Entities {
				area += viewport.FacingArea(p.draft.Frame(), e, view.Forward())
			}
			if area > muchMore*most {
				best = view
				most = area
			}
		}
	}
	return best
}
