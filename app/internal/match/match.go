// Package match runs the simulation for the commands: it gathers each tick's input from scripts
// and bots, and hands each frame to the recording, the rollback check and the printed output.
package match

import (
	"io"

	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/replay"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
)

// Options says what to run. All but Level may be left out.
type Options struct {
	Level      string
	Players    int
	Script     string
	Bots       *uint64 // their seed
	Rollback   int
	Extensions []world.System

	Output io.Writer // for events, watched entities and the last checksum
	Watch  []string
	Every  int // 0 for the last tick only
}

// Match is a level being played.
type Match struct {
	options   Options
	level     *assets.Level
	frame     *world.Frame
	script    *script.Run
	bots      *bot.Crowd
	rollback  *sim.RollbackCheck
	recording *Recorder
	printer   *printer
}

// Start loads a level and its script.
func Start(options Options) (*Match, error) {
	level, err := assets.Open(options.Level)
	if err != nil {
		return nil, err
	}
	m := &Match{options: options, level: level}
	if m.frame, err = sim.Load(level.File, level, options.Players, options.Extensions...); err != nil {
		return nil, err
	}
	parsed, err := ReadScript(options.Script)
	if err != nil {
		return nil, err
	}
	m.script = parsed.Start(m.frame)
	if options.Bots != nil {
		m.bots = bot.NewCrowd(*options.Bots)
	}
	if options.Rollback > 0 {
		m.rollback = sim.NewRollbackCheck(m.frame, options.Rollback)
	}
	if options.Output != nil {
		m.printer = newPrinter(options.Output, options.Watch, options.Every)
		return m, m.printer.tick(m.frame)
	}
	return m, nil
}

// ReadScript reads a script. With no name it is empty.
func ReadScript(name string) (*script.Script, error) {
	if name == "" {
		return &script.Script{}, nil
	}
	text, err := assets.ReadText(name)
	if err != nil {
		return nil, err
	}
	return script.Parse(name, text)
}

// Record starts to save a replay, unless name is empty. Call it before the first step.
func (m *Match) Record(name string) (err error) {
	if name == "" {
		return nil
	}
	if m.recording, err = NewRecorder(name); err != nil {
		return err
	}
	return m.recording.Add(netplay.Tick{Frame: m.frame, Segment: &replay.Segment{Level: m.level.File, Files: m.level.Files(), Players: m.options.Players}})
}

// Frame returns the present tick.
func (m *Match) Frame() *world.Frame { return m.frame }

// Level returns the level and its models.
func (m *Match) Level() *assets.Level { return m.level }

// Live reports whether player 0 is left to a person.
func (m *Match) Live() bool { return !m.script.Controls(0) }

// Step adds the bots' and the script's parts to an input, and advances one tick.
func (m *Match) Step(input *world.Input) error {
	if m.bots != nil {
		m.bots.Fill(m.frame, input)
	}
	if err := m.script.Fill(m.frame, input); err != nil {
		return err
	}
	refused := m.frame.Step(input)
	if m.recording != nil {
		if err := m.recording.Add(netplay.Tick{Frame: m.frame, Input: input}); err != nil {
			return err
		}
	}
	if err := m.script.Explain(refused); err != nil {
		return err
	}
	if m.printer != nil {
		if err := m.printer.tick(m.frame); err != nil {
			return err
		}
	}
	if m.rollback == nil {
		return nil
	}
	m.rollback.Record(m.frame, input)
	return m.rollback.Verify(m.options.Rollback)
}

// Finish prints what belongs to the last tick.
func (m *Match) Finish() error {
	if m.printer == nil {
		return nil
	}
	return m.printer.finish(m.frame)
}

// Close ends the recording.
func (m *Match) Close() error {
	if m.recording == nil {
		return nil
	}
	return m.recording.Close()
}
