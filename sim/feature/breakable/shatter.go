package breakable

import (
	"cmp"
	"slices"
	"strconv"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// pieceInfix stands between the whole's name and a piece's number.
const pieceInfix = "/piece"

// plan is a piece that is about to be made.
type plan struct {
	*world.Fragment
	from           ecs.Entity // whose collider it is cut from
	pose           geom.Pose
	mass           float32
	velocity, spin geom.Vec3
}

// shatter replaces a breakable with its pieces.
func shatter(f *world.Frame, whole ecs.Entity, by blow) {
	members, solids := membersOf(f, whole)
	event := world.Event{Kind: Broke, Entity: whole, Other: by.by, Position: by.position, Speed: by.speed}
	if len(solids) > 0 {
		event.Text = world.Colliders.Get(f, solids[0]).Material.String()
	}
	for _, e := range members {
		grab.ReleaseGrabbed.Raise(f, e)
	}
	f.Emit(event)
	b := Breakables.Get(f, whole)
	b.on = true
	awake.Wake(f, whole)

	plans := cut(f, whole, solids, int(b.Pieces))
	launch(f, whole, plans, by)
	makePieces(f, whole, plans[:makeRoom(f, len(plans))], by.passing)
	leaveHusk(f, members)
	f.Switch(whole, true)
}

// precut has the library cut a level's breakables as it loads, which is most of the work of breaking one.
// A level that has very many would load slowly, and is left to cut each kind when the first of it breaks.
func precut(f *world.Frame, e ecs.Entity) {
	const most = 200
	if f.Tick == 0 && Breakables.Len(f) <= most {
		_, solids := membersOf(f, e)
		cut(f, e, solids, int(Breakables.Get(f, e).Pieces))
	}
}

// part is a collider, and how many pieces it is to give.
type part struct {
	entity ecs.Entity
	volume float32
	count  int
}

func coarsestFirst(a, b part) int {
	return cmp.Compare(b.volume/float32(b.count), a.volume/float32(a.count))
}

// cut gives each collider a number of pieces by its volume, and at least one. The slice is good until the next call.
func cut(f *world.Frame, whole ecs.Entity, solids []ecs.Entity, pieces int) []plan {
	m := world.Scratch[memory](f)
	compound := len(solids) > 1
	m.parts = m.parts[:0]
	for i, e := range solids {
		m.parts = append(m.parts, part{entity: e, count: 1})
		if compound {
			m.parts[i].volume = f.Volume(e)
		}
	}
	slices.SortStableFunc(m.parts, coarsestFirst)
	for left := pieces - len(solids); left > 0 && len(solids) > 0; left-- {
		m.parts[0].count++
		slices.SortStableFunc(m.parts, coarsestFirst)
	}
	m.plans = m.plans[:0]
	for _, p := range m.parts[:min(len(solids), world.MaxShards)] {
		fragments, space := f.Cut(p.entity, whole, p.count, compound)
		for _, fragment := range fragments {
			pose := space.Mul(geom.At(fragment.Center))
			m.plans = append(m.plans, plan{Fragment: fragment, from: p.entity, pose: pose})
		}
	}
	return m.plans
}

// nameFrom returns the name of a whole's first piece that is free, from a number on, and the number after that.
// An earlier thing of the same name may have left some.
func nameFrom(f *world.Frame, whole ecs.Entity, number int) (name world.Name, next int) {
	m := world.Scratch[memory](f)
	for ; ; number++ {
		m.name = strconv.AppendInt(append(append(m.name[:0], f.Name(whole)...), pieceInfix...), int64(number), 10)
		if text := f.Library().InternBytes(m.name); f.Find(f.Library().String(text)) == 0 {
			return world.Name{Instance: text}, number + 1
		}
	}
}

func makePieces(f *world.Frame, whole ecs.Entity, plans []plan, passing ecs.Entity) {
	body := world.Body{GravityScale: 1}
	if own := world.Bodies.Get(f, whole); own != nil {
		body = world.Body{GravityScale: own.GravityScale, LinearDrag: own.LinearDrag, AngularDrag: own.AngularDrag}
	}
	piece := Piece{whole: whole, born: f.Tick, parting: true, passing: passing}
	if life := Breakables.Get(f, whole).Life; life.Set {
		piece.ends = ecs.Some(f.After(life.Value))
	}
	m := world.Scratch[memory](f)
	m.batch = m.batch[:0]
	var name world.Name
	number := 0
	for _, p := range plans {
		name, number = nameFrom(f, whole, number)
		e := f.CreateShard(name, p.pose, p.Fragment, p.from)
		body.Mass = ecs.Some(p.mass)
		body.Velocity = p.velocity
		body.AngularVelocity = p.spin.Scale(1 / geom.Degree)
		world.Bodies.Set(f, e, body)
		from := world.Colliders.Get(f, p.from)
		world.Colliders.Set(f, e, world.Collider{
			Shape: world.Hull, Size: geom.V(1, 1, 1), Radius: from.Radius, Height: from.Height,
			Friction: from.Friction, Restitution: from.Restitution, Material: from.Material,
			Layers: from.Layers, Ignores: from.Ignores, Processor: from.Processor,
		})
		if paint := presentation.Paints.Get(f, p.from); paint != nil {
			presentation.Paints.Set(f, e, *paint)
		}
		grab.Grabbables.Set(f, e, struct{}{})
		Pieces.Set(f, e, piece)
		f.Physics.SetIgnored(f.Body(e), f.Body(passing), true)
		m.batch = append(m.batch, e)
	}
	setParting(f, m.batch, true)
}
