package history

import (
	"context"
	"slices"
	"strings"
	"sync"

	"tumbledown/editor/internal/property"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Change is an edit made in the past. It lands in the step after its moment.
type Change struct {
	At          Moment
	Path, Value string
	Level       *world.Library // that it was made in
}

// IsConfig reports whether it is of a config, and not of an entity.
func (c Change) IsConfig() bool { return strings.HasPrefix(c.Path, "config.") }

// acts are the ends of the paths that do something once, as opposed to tuning.
var acts = []string{".position", ".rotation", "velocity", ".drag", ".spawn", ".delete", ".on", ".wire.force"}

func (c Change) isTuning() bool {
	return c.IsConfig() || !slices.ContainsFunc(acts, func(end string) bool { return strings.HasSuffix(c.Path, end) })
}

// Command returns the command that makes the change.
func (c Change) Command() world.Command {
	return world.Command{Kind: world.Set, Path: c.Path, Value: c.Value}
}

// Trail is the way that a body went, and the way that it goes with the changes.
type Trail struct{ Old, New []geom.Vec3 }

// Outcome is what came of a fork's changes, as far as is known yet.
type Outcome struct {
	Parted bool
	At     Moment // the first at which a body is somewhere else
	Entity string // that body, or nothing if it is the level that differs
	Level  *world.Library
	Trails []Trail // for the first seconds from then, while both runs are in that level
}

// Fork is what would have happened: a history that is being played out again, from the same inputs and some changes.
type Fork struct {
	*History
	Original *History
	Changes  []Change

	stop    context.CancelFunc
	guard   sync.Mutex
	outcome Outcome
}

// NewFork begins as base does up to a moment, and goes on by the original's inputs to the end of that epoch.
// The base is the original, or an earlier fork of it that has had the changes before that moment.
func NewFork(original, base *History, at Moment, changes []Change) *Fork {
	ctx, stop := context.WithCancel(context.Background())
	f := &Fork{History: New(0), Original: original, Changes: changes, stop: stop}
	old, _ := original.read()
	shared, _ := base.read()
	at = max(at, old.first, shared.first)
	f.past = shared.until(at)
	go func() {
		defer f.finish()
		f.playOut(ctx, &old, at)
	}()
	return f
}

// Stop gives up on the rest.
func (f *Fork) Stop() { f.stop() }

// Outcome returns what is known so far.
func (f *Fork) Outcome() Outcome {
	f.guard.Lock()
	defer f.guard.Unlock()
	return f.outcome
}

func (f *Fork) playOut(ctx context.Context, old *past, at Moment) {
	var before, after Cursor
	if after.Seek(f.History, at) != nil {
		return // Whoever looks at that moment is told why.
	}
	watch := parting{trails: map[ecs.Entity]*Trail{}}
	for m, end := at+1, old.endOf(at); m <= end && ctx.Err() == nil; m++ {
		input := f.inputFor(m, after.Frame.Library(), old.steps[m-old.first].input)
		f.Add(after.Frame, &input, after.Frame.Step(&input))
		if watch.done || before.seek(old, m) != nil {
			continue
		}
		watch.compare(m, before.Frame, after.Frame)
		if watch.Parted && (watch.done || m == end || (m-watch.At)%(Second/4) == 0) {
			f.guard.Lock()
			f.outcome = watch.outcome()
			f.guard.Unlock()
		}
	}
}

// inputFor adds the changes to an input.
// Tuning that was done later in the original would undo them, so that is left out.
func (f *Fork) inputFor(m Moment, level *world.Library, input world.Input) world.Input {
	input.Commands = slices.DeleteFunc(slices.Clone(input.Commands), func(command world.Command) bool {
		return slices.ContainsFunc(f.Changes, func(c Change) bool {
			return c.At < m && c.Path == command.Path && c.Level == level && c.isTuning()
		})
	})
	var changes []world.Command
	for _, change := range f.Changes {
		if change.At == m-1 {
			changes = append(changes, change.Command())
		}
	}
	input.Commands = append(changes, input.Commands...)
	return input
}

// parting watches two runs for the bodies that go different ways.
type parting struct {
	Outcome
	trails map[ecs.Entity]*Trail
	order  []*Trail
	done   bool
}

func (p *parting) compare(m Moment, old, changed *world.Frame) {
	const apart, followFor, mostTrails = 0.002, 5 * Second, 24 // m
	level := changed.Library()
	if old.Library() != level || p.Parted && p.Level != level {
		if !p.Parted {
			p.Outcome = Outcome{Parted: true, At: m}
		}
		p.done = true
		return
	}
	for e := range world.Bodies.All(changed) {
		if old.NameOf(e) != changed.NameOf(e) {
			continue
		}
		was, is := property.Center(old, e), property.Center(changed, e)
		if p.trails[e] == nil && was.Distance(is) > apart && len(p.order) < mostTrails && changed.NameOf(e).Node == 0 {
			if !p.Parted {
				p.Outcome = Outcome{Parted: true, At: m, Entity: changed.Name(e), Level: level}
			}
			p.trails[e] = &Trail{}
			p.order = append(p.order, p.trails[e])
		}
		if trail := p.trails[e]; trail != nil {
			trail.Old = append(trail.Old, was)
			trail.New = append(trail.New, is)
		}
	}
	p.done = p.Parted && m >= p.At+followFor
}

func (p *parting) outcome() Outcome {
	outcome := p.Outcome
	for _, trail := range p.order {
		outcome.Trails = append(outcome.Trails, *trail)
	}
	return outcome
}
