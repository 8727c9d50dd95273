package leveledit

import (
	"slices"

	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// markerSize is how wide an entry that shows nothing is drawn and picked, in metres.
const markerSize = 0.5

// Bounds returns a box in the world around an entry's models and colliders, or its marker.
func (ed *Editor) Bounds(id ID) geom.Box {
	if p := ed.pieces[id]; p != nil {
		return ed.bounds(p)
	}
	return geom.Box{}
}

func (ed *Editor) bounds(p *piece) geom.Box {
	if !p.measured {
		p.bounds = ed.Shapes.OwnBounds(ed.Frame(), p.Entities[0])
		p.measured = true
		for _, e := range p.Entities[1:] {
			p.bounds = p.bounds.Union(ed.Shapes.OwnBounds(ed.Frame(), e))
		}
		p.isMarker = !slices.ContainsFunc(p.Entities, func(e ecs.Entity) bool { return isSeen(ed.Frame(), e) })
		if p.isMarker {
			p.bounds = ed.marker(p.Entities[0])
		}
	}
	return p.bounds
}

// EntityBounds is [Editor.Bounds] for one of an entry's entities, with those below it.
func (ed *Editor) EntityBounds(e ecs.Entity) geom.Box {
	p, f := ed.owners[e], ed.Frame()
	if e == p.Entities[0] {
		return ed.bounds(p)
	}
	box, below := ed.Shapes.OwnBounds(f, e), map[ecs.Entity]bool{e: true}
	for _, other := range p.Entities { // Parents come first.
		if below[world.Nodes.Get(f, other).Parent] {
			below[other] = true
			box = box.Union(ed.Shapes.OwnBounds(f, other))
		}
	}
	return box
}

func isSeen(f *world.Frame, e ecs.Entity) bool {
	collider := world.Colliders.Get(f, e)
	return world.Nodes.Get(f, e).Model != 0 || collider != nil && !collider.Trigger
}

func (ed *Editor) marker(e ecs.Entity) geom.Box {
	at := ed.Frame().Pose(e).Position
	if ed.IsSpawnPoint(e) {
		return geom.Box{Min: at.Sub(geom.V(0.35, 0, 0.35)), Max: at.Add(geom.V(0.35, 1.8, 0.35))}
	}
	return geom.Box{Min: at, Max: at}.Pad(markerSize / 2)
}

// IsMarker reports whether an entry shows nothing in play, as a spawn point, a light or a trigger may.
func (ed *Editor) IsMarker(id ID) bool {
	ed.Bounds(id)
	return ed.pieces[id] != nil && ed.pieces[id].isMarker
}

// BoundsOf returns a box around some entries, and all that is in them.
func (ed *Editor) BoundsOf(ids []ID) (box geom.Box) {
	for i, id := range slices.DeleteFunc(slices.Clone(ed.Family(ids)), ed.IsGroup) {
		if i == 0 {
			box = ed.Bounds(id)
		}
		box = box.Union(ed.Bounds(id))
	}
	return box
}

// SolidBounds is [Editor.BoundsOf] by colliders alone where there are any:
// the pieces of a kit meet at those, and their models overhang.
func (ed *Editor) SolidBounds(ids []ID) geom.Box {
	var boxes []geom.Box
	for _, id := range ed.Family(ids) {
		for _, e := range ed.Entities(id) {
			if !world.Colliders.Has(ed.Frame(), e) {
				continue
			}
			if geometry, pose, err := ed.Frame().Geometry(e); err == nil {
				boxes = append(boxes, geometry.Bounds(ed.Frame().Pose(e).Mul(pose)))
			}
		}
	}
	if len(boxes) == 0 {
		return ed.BoundsOf(ids)
	}
	for _, box := range boxes {
		boxes[0] = boxes[0].Union(box)
	}
	return boxes[0]
}

// Hit is where a ray meets an entry.
type Hit struct {
	viewport.Hit
	ID ID
}

// Pick returns the first model, solid collider or marker on a ray. Locked entries are hit; hidden ones are not.
func (ed *Editor) Pick(ray viewport.Ray) (Hit, bool) { return ed.pick(ray, true, nil) }

// Surface returns the first thing on a ray that something can be put on, other than some entries.
func (ed *Editor) Surface(ray viewport.Ray, except []ID) (Hit, bool) {
	return ed.pick(ray, false, except)
}

func (ed *Editor) pick(ray viewport.Ray, markers bool, except []ID) (best Hit, found bool) {
	near, skipped := map[ecs.Entity]bool{}, setOf(ed.Family(except))
	shapes := physics.NewWorld() // A draft has no physics, so this holds the few colliders near the ray.
	consider := func(hit viewport.Hit) {
		if !found || hit.Distance < best.Distance {
			best, found = Hit{hit, ed.owners[hit.Entity].entry.ID}, true
		}
	}
	for _, entry := range ed.Entries() {
		p := ed.pieces[entry.ID]
		distance, enters := ray.Box(ed.bounds(p).Pad(0.01))
		switch {
		case !enters || entry.Hidden || skipped[entry.ID]:
		case !p.isMarker:
			for _, e := range p.Entities {
				near[e] = true
				ed.addShape(shapes, p, e, markers)
			}
		case markers && distance > 0:
			consider(viewport.Hit{
				Entity: p.Entities[0], Position: ray.At(distance), Normal: ray.Along.Neg(), Distance: distance,
			})
		}
	}
	const furthest, flush = 2000, 0.05 // m; a collider stands for the model that lies within flush of it
	if hit, ok := shapes.Ray(ray.From, ray.Along.Scale(furthest), physics.Filter{}); ok {
		consider(viewport.Hit{
			Entity: ecs.Entity(hit.Owner), Position: hit.Position, Normal: hit.Normal,
			Distance: hit.Fraction * furthest,
		})
	}
	// What is put down must rest on what is solid, and not on grass or a carpet's fringe.
	skip := func(e ecs.Entity) bool { return !near[e] || !markers && !ed.isSolidModel(e) }
	hit, ok := ed.Shapes.Pick(ed.Frame(), ray, skip)
	if ok && (!found || hit.Distance < best.Distance-flush || markers) {
		consider(hit)
	}
	return best, found
}

func (ed *Editor) isSolidModel(e ecs.Entity) bool {
	c := world.Colliders.Get(ed.Frame(), e)
	return c != nil && !c.Trigger && (c.Shape == world.Hull || c.Shape == world.Mesh)
}

// addShape adds an entity's collider if it is a simple one. To the eye, one that stands in for a model is not there.
func (ed *Editor) addShape(shapes *physics.World, p *piece, e ecs.Entity, byEye bool) {
	f := ed.Frame()
	hasModel := func(e ecs.Entity) bool { return world.Nodes.Get(f, e).Model != 0 }
	if c := world.Colliders.Get(f, e); c == nil || c.Trigger || ed.isSolidModel(e) ||
		byEye && p.entry.Prefab != "" && (hasModel(e) || hasModel(p.Entities[0])) {
		return
	}
	if geometry, pose, err := f.Geometry(e); err == nil {
		body := shapes.AddBody(uint64(e), f.Pose(e), physics.BodyDef{Motion: physics.Static})
		shapes.AddShape(body, uint64(e), physics.ShapeDef{Geometry: geometry, Pose: pose})
	}
}

func setOf(ids []ID) map[ID]bool {
	set := make(map[ID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// Within returns the entries that lie wholly inside a rectangle of the screen, and are neither hidden nor locked.
func (ed *Editor) Within(lens viewport.Lens, a, b viewport.Point) (ids []ID) {
	inside := func(corner geom.Vec3) bool {
		at, visible := lens.Project(corner)
		return visible && min(a.X, b.X) <= at.X && at.X <= max(a.X, b.X) &&
			min(a.Y, b.Y) <= at.Y && at.Y <= max(a.Y, b.Y)
	}
	for _, entry := range ed.Entries() {
		box, all := ed.Bounds(entry.ID), !entry.Hidden && !entry.Locked
		for bits := 0; all && bits < 8; bits++ {
			all = inside(box.Min.Add(box.Size().Mul(geom.V(float32(bits&1), float32(bits>>1&1), float32(bits>>2)))))
		}
		if all {
			ids = append(ids, entry.ID)
		}
	}
	return ids
}
