package breakable

import (
	"cmp"
	"slices"
	"strconv"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/geom"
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
	members := membersOf(f, whole)
	solids := solidsOf(f, members)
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
		cut(f, e, solidsOf(f, membersOf(f, e)), int(Breakables.Get(f, e).Pieces))
	}
}

// cut gives each collider a number of pieces by its volume, and at least one.
func cut(f *world.Frame, whole ecs.Entity, solids []ecs.Entity, pieces int) (plans []plan) {
	type part struct {
		entity ecs.Entity
		volume float32
		count  int
	}
	parts := make([]part, len(solids))
	for i, e := range solids {
		parts[i] = part{entity: e, count: 1}
		if len(solids) > 1 {
			parts[i].volume = f.Volume(e)
		}
	}
	coarsestFirst := func(a, b part) int { return cmp.Compare(b.volume/float32(b.count), a.volume/float32(a.count)) }
	for left := pieces - len(parts); left > 0 && len(parts) > 0; left-- {
		slices.SortStableFunc(parts, coarsestFirst)
		parts[0].count++
	}
	slices.SortStableFunc(parts, coarsestFirst)
	for _, p := range parts[:min(len(parts), world.MaxShards)] {
		fragments, space := f.Cut(p.entity, whole, p.count, len(parts) > 1)
		for _, fragment := range fragments {
			plans = append(plans, plan{Fragment: fragment, from: p.entity, pose: space.Mul(geom.At(fragment.Center))})
		}
	}
	return plans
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
	prefix := f.Name(whole) + pieceInfix
	number := 0
	made := make([]ecs.Entity, 0, len(plans))
	for _, p := range plans {
		for f.Find(prefix+strconv.Itoa(number)) != 0 { // An earlier thing of the same name may have left some.
			number++
		}
		name := world.Name{Instance: f.Library().Intern(prefix + strconv.Itoa(number))}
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
		grab.Grabbables.Set(f, e, struct{}{})
		Pieces.Set(f, e, piece)
		f.Physics.SetIgnored(f.Body(e), f.Body(passing), true)
		made = append(made, e)
	}
	setParting(f, made, true)
}
