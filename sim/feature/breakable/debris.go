package breakable

import (
	"cmp"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/world"
)

// Fade is the last seconds of a piece's life, in which it is drawn dwindling.
const Fade = 0.5

// Piece is debris.
type Piece struct {
	whole   ecs.Entity             `help:"What it is a piece of."`
	born    world.Tick             `help:"The tick in which the whole broke."`
	ends    ecs.Option[world.Tick] `help:"The tick in which it goes."`
	parting bool                   `help:"It does not collide with the whole's other pieces yet."`
	passing ecs.Entity             `help:"What broke the whole, and does not collide with it yet."`
}

// Whole returns what it is a piece of, which may be gone.
func (p *Piece) Whole() ecs.Entity { return p.whole }

// Ends returns the tick in which it goes, as things stand.
func (p *Piece) Ends() ecs.Option[world.Tick] { return p.ends }

func (p *Piece) fading(f *world.Frame) bool { return p.ends.Set && p.ends.Value <= f.After(Fade)+1 }

func agePieces(f *world.Frame) {
	// A piece that is let go lasts long enough to land, and what broke the whole has this long to get through.
	const reprieve, passingTime = 1.5, 0.6 // s
	if Pieces.Len(f) == 0 {
		return
	}
	endParting(f)
	used := piecesInUse(f)
	for _, e := range used {
		if ends := &Pieces.Get(f, e).ends; ends.Set {
			ends.Value = max(ends.Value, f.After(reprieve))
		}
	}
	staying := 0
	for e, piece := range Pieces.All(f) {
		if piece.passing != 0 && f.Tick >= piece.born+world.Ticks(passingTime) {
			f.Physics.SetIgnored(f.Body(e), f.Body(piece.passing), false)
			piece.passing = 0
		}
		switch {
		case !piece.fading(f):
			staying++
		case f.Tick >= piece.ends.Value:
			f.Destroy(e)
		}
	}
	if excess := staying - int(Configs.Main(f).Debris); excess > 0 {
		fadeOldest(f, excess, used)
	}
}

// partingTime is the seconds for which new pieces pass through each other. They fit so well that they would wedge.
const partingTime = 0.3

func setParting(f *world.Frame, pieces []ecs.Entity, parting bool) {
	for i, e := range pieces {
		body := f.Body(e)
		for _, other := range pieces[:i] {
			f.Physics.SetIgnored(body, f.Body(other), parting)
		}
	}
}

func endParting(f *world.Frame) {
	m := world.Scratch[memory](f)
	m.batch = m.batch[:0]
	for e, piece := range Pieces.All(f) {
		if piece.parting && f.Tick >= piece.born+world.Ticks(partingTime) {
			piece.parting = false
			m.batch = append(m.batch, e)
		}
	}
	due := m.batch
	wholeOfPiece := func(e ecs.Entity) ecs.Entity { return Pieces.Get(f, e).whole }
	slices.SortStableFunc(due, func(a, b ecs.Entity) int { return cmp.Compare(wholeOfPiece(a), wholeOfPiece(b)) })
	first := 0
	for i, e := range due {
		if i+1 == len(due) || wholeOfPiece(due[i+1]) != wholeOfPiece(e) {
			setParting(f, due[first:i+1], false)
			first = i + 1
		}
	}
}

func fadeOldest(f *world.Frame, count int, used []ecs.Entity) {
	for _, e := range oldestFirst(f, used) {
		if piece := Pieces.Get(f, e); count > 0 && !piece.fading(f) && !contains(used, e) {
			piece.ends = ecs.Some(f.After(Fade))
			count--
		}
	}
}

// makeRoom returns how many of some new pieces may be made. If debris comes faster than it fades, or the level is
// full, the oldest pieces go at once.
func makeRoom(f *world.Frame, wanted int) int {
	room := func() int {
		return min(int(Configs.Main(f).Debris)+world.MaxShards-Pieces.Len(f), world.MaxEntities-f.Stores().Len())
	}
	if room() < wanted {
		for _, e := range oldestFirst(f, piecesInUse(f)) {
			if room() < wanted {
				f.Destroy(e)
			}
		}
	}
	return max(min(room(), wanted), 0)
}

// oldestFirst returns every piece, with those that are in use last. The slice is good until the next call.
func oldestFirst(f *world.Frame, used []ecs.Entity) []ecs.Entity {
	m := world.Scratch[memory](f)
	m.batch = m.batch[:0]
	for e := range Pieces.All(f) {
		if !contains(used, e) {
			m.batch = append(m.batch, e)
		}
	}
	slices.SortStableFunc(m.batch, func(a, b ecs.Entity) int {
		return cmp.Compare(Pieces.Get(f, a).born, Pieces.Get(f, b).born)
	})
	m.batch = append(m.batch, used...)
	return m.batch
}

// piecesInUse returns those that are held or in a sensor, sorted. The slice is good until the next call.
func piecesInUse(f *world.Frame) []ecs.Entity {
	m := world.Scratch[memory](f)
	m.used = m.used[:0]
	for _, grabber := range grab.Grabbers.All(f) {
		if Pieces.Has(f, grabber.Held()) {
			m.used = append(m.used, grabber.Held())
		}
	}
	for _, visit := range f.Physics.Visits() {
		e := ecs.Entity(visit.Visitor)
		if !visit.Left && Pieces.Has(f, e) && f.Above(ecs.Entity(visit.Trigger), wiring.Sensors) != 0 {
			m.used = append(m.used, e)
		}
	}
	slices.Sort(m.used)
	m.used = slices.Compact(m.used)
	return m.used
}

func contains(sorted []ecs.Entity, e ecs.Entity) bool {
	_, found := slices.BinarySearch(sorted, e)
	return found
}
