package session

import (
	"encoding/json"
	"fmt"
	"io"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/sim/world"
)

type eventLine struct {
	Tick   world.Tick `json:"tick"`
	Event  string     `json:"event"`
	Entity string     `json:"entity"`
	Other  string     `json:"other,omitempty"`
	Active *bool      `json:"active,omitempty"`
	Speed  float32    `json:"speed,omitempty"`
	Text   string     `json:"text,omitempty"`
}

type entityLine struct {
	Tick   world.Tick `json:"tick"`
	Entity string     `json:"entity"`
	Gone   bool       `json:"gone,omitempty"`
	*entityState
}

type entityState struct {
	Position        [3]float32 `json:"position"`
	Orientation     [4]float32 `json:"orientation"`
	Velocity        [3]float32 `json:"velocity"`
	AngularVelocity [3]float32 `json:"angular_velocity"`
	Asleep          bool       `json:"asleep"`
	Components      ecs.Value  `json:"components"`
}

type checksumLine struct {
	Tick              world.Tick `json:"tick"`
	Checksum          string     `json:"checksum"`
	ObjectiveComplete bool       `json:"objective_complete"`
	Climb             *climbLine `json:"climb,omitempty"`
}

type climbLine struct {
	Seed   uint64  `json:"seed"`
	Crag   int     `json:"crag"`
	Ropes  int     `json:"ropes"`
	Gold   int     `json:"gold"`
	Result *string `json:"result"`
}

// PrintChecksum prints the line that ends a run.
func PrintChecksum(to io.Writer, f *world.Frame) error {
	line := checksumLine{Tick: f.Tick, Checksum: fmt.Sprintf("%016x", f.Checksum())}
	line.ObjectiveComplete = f.ObjectiveComplete
	if status, climbing := climb.Status(f); climbing {
		line.Climb = &climbLine{Seed: status.Seed, Crag: status.Crag, Ropes: status.Ropes, Gold: status.Gold}
		if status.Result != climb.Open {
			line.Climb.Result = new(status.Result.String())
		}
	}
	return json.NewEncoder(to).Encode(line)
}

// printer writes a match as JSON Lines.
type printer struct {
	to      io.Writer
	lines   *json.Encoder
	every   world.Tick
	watched []watched
	last    *world.Frame
}

type watched struct {
	name   string
	entity ecs.Entity // as last found
	seen   bool
}

func newPrinter(to io.Writer, names []string, every int) *printer {
	p := &printer{to: to, lines: json.NewEncoder(to), every: world.Tick(every)}
	p.lines.SetEscapeHTML(false)
	for _, name := range names {
		p.watched = append(p.watched, watched{name: name})
	}
	return p
}

// lookAgain is for a frame that does not follow from the last, in which the same entity may be another thing.
func (p *printer) lookAgain() {
	for i := range p.watched {
		p.watched[i].entity = 0
	}
}

func (p *printer) tick(f *world.Frame) error {
	p.last = f
	if f.Entered() == f.Tick {
		p.lookAgain()
	}
	for _, event := range f.Events() {
		line := eventLine{
			Tick: f.Tick, Event: event.Kind.String(), Speed: event.Speed, Text: event.Text,
			Entity: f.Library().Spell(event.EntityName), Other: f.Library().Spell(event.OtherName),
		}
		if event.Active.Set {
			line.Active = &event.Active.Value
		}
		if err := p.lines.Encode(line); err != nil {
			return err
		}
	}
	for i, w := range p.watched {
		if !f.Stores().Alive(w.entity) {
			found := f.Find(w.name)
			p.watched[i] = watched{w.name, found, w.seen || found != 0}
		}
	}
	if p.every == 0 || f.Tick%p.every != 0 {
		return nil
	}
	return p.printWatched(f)
}

func (p *printer) printWatched(f *world.Frame) error {
	for _, w := range p.watched {
		line := entityLine{Tick: f.Tick, Entity: w.name, Gone: !f.Stores().Alive(w.entity)}
		if !line.Gone {
			line.entityState = stateOf(f, w.entity)
		}
		if err := p.lines.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

func stateOf(f *world.Frame, e ecs.Entity) *entityState {
	pose, body := f.Pose(e), f.Body(e)
	q := pose.Orientation
	return &entityState{
		Position: numbers(pose.Position), Orientation: [4]float32{q.X + 0, q.Y + 0, q.Z + 0, q.W + 0},
		Velocity:        numbers(f.Physics.Velocity(body)),
		AngularVelocity: numbers(f.Physics.AngularVelocity(body).Scale(1 / geom.Degree)),
		Asleep:          f.Physics.Asleep(body), Components: inspect.Components(f, e),
	}
}

// numbers adds zero, which drops the sign of −0.
func numbers(v geom.Vec3) [3]float32 { return [3]float32{v.X + 0, v.Y + 0, v.Z + 0} }

func (p *printer) finish() error {
	f := p.last
	if f == nil { // No game was ever joined.
		return nil
	}
	for _, w := range p.watched {
		if !w.seen {
			return fmt.Errorf("--watch: %w", f.Unknown(w.name))
		}
	}
	if p.every == 0 {
		if err := p.printWatched(f); err != nil {
			return err
		}
	}
	return PrintChecksum(p.to, f)
}
