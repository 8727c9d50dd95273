package overlay

import (
	"slices"
	"time"

	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
	"tumbledown/sim/world"
)

// Bake is a navmesh with its stages, or why there is none.
type Bake struct {
	Mesh   *nav.Mesh
	Stages []nav.Stage
	Err    error
	Took   time.Duration

	key bakeKey
}

// bakeKey is all that a bake depends on.
type bakeKey struct {
	library *world.Library
	config  world.Navmesh
	scenery uint64
	arcs    []nav.Arc
}

func (o *bakeKey) equals(other *bakeKey) bool {
	return o.library == other.library && o.config == other.config && o.scenery == other.scenery &&
		slices.Equal(o.arcs, other.arcs)
}

// Baker bakes on the side, one at a time. Its zero value is ready.
type Baker struct {
	last  Bake
	doing chan Bake
}

// Bake returns the level's last bake, which is empty before the first, and whether a newer one is on its way.
func (b *Baker) Bake(f *world.Frame) (last Bake, baking bool) {
	select {
	case b.last = <-b.doing:
		b.doing = nil
	default:
	}
	wanted := bakeKey{f.Library(), f.NavmeshConfig(), f.SceneryRevision(), slices.Clone(f.Arcs())}
	if b.doing == nil && !b.last.key.equals(&wanted) {
		done := make(chan Bake, 1)
		b.doing = done
		go func(f *world.Frame) {
			began, bake := time.Now(), Bake{key: wanted}
			bake.Mesh, bake.Err = f.Navmesh()
			if bake.Err == nil {
				bake.Stages = bake.Mesh.Stages()
			}
			bake.Took = time.Since(began)
			done <- bake
		}(f.Clone())
	}
	if b.last.key.library != wanted.library {
		return Bake{}, true
	}
	return b.last, b.doing != nil
}

// Stage draws the part of a stage that is near the camera.
func (c *Canvas) Stage(stage nav.Stage) {
	const reach, most = 60, 150_000 // m, lines
	lift, drawn := geom.Up(0.03), 0
	for _, stroke := range stage.Strokes {
		if drawn == most || stroke.From.Distance(c.Eye) > reach+stroke.From.Distance(stroke.To) {
			continue
		}
		c.Pen(StrokeColor(stroke)).Line(stroke.From.Add(lift), stroke.To.Add(lift))
		drawn++
	}
}

// StrokeColor returns the colour of a line of a navmesh's stage.
func StrokeColor(stroke nav.Stroke) viewport.Color {
	if stroke.Region >= 0 && stroke.Role != nav.Contour {
		return viewport.Hue(int(stroke.Region)).Faded([...]float32{nav.Kept: 0.35, nav.Diagonal: 1}[stroke.Role])
	}
	return [...]viewport.Color{
		nav.Kept: viewport.Green.Faded(0.6), nav.Dropped: viewport.Red.Faded(0.6), nav.Contour: viewport.White,
		nav.Diagonal: viewport.Blue.Faded(0.6), nav.Blocker: viewport.Red, nav.Link: viewport.Gold,
	}[stroke.Role]
}

// Route draws a path on the navmesh. One that falls short is red, with a thin line to its goal.
func (c *Canvas) Route(corners []geom.Vec3, reached bool, goal geom.Vec3) {
	color := viewport.Green
	if !reached {
		color = viewport.Red
	}
	c.Bold(color).Path(corners...)
	for _, corner := range corners {
		c.Bold(color).Label(corner, "")
	}
	if !reached && len(corners) > 0 {
		c.Bold(color.Faded(0.35)).Line(corners[len(corners)-1], goal)
	}
}
