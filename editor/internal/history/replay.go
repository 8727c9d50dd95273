package history

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"tumbledown/assets"
	"tumbledown/sim/diff"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// Replay is a recording that is being read into a history, on a goroutine of its own.
type Replay struct {
	// Recorded is what happened. It is simulated for as long as every checksum agrees,
	// and from then on posed from the track.
	Recorded *History
	// Again is what this build makes of the same inputs, if that was asked for.
	Again *History

	stop     context.CancelFunc
	guard    sync.Mutex
	findings Findings
}

// Findings is what reading a replay has turned up so far.
type Findings struct {
	Version int   // the sim.Version of the build that made it
	Posed   *Mark // where this build first could not simulate it
	Parted  *Mark // where Again first differs, as exactly as the recording can tell
	Moved   *Mark // where Again first has something in another place
	End     error // why it ends early
}

// Mark is a difference from a recording. Its entity and field are empty if the builds lay their state out differently.
type Mark struct {
	diff.Difference
	At Moment
}

// Open begins to read a replay, and returns once there is a first frame.
func Open(game *assets.Game, name string, again bool) (*Replay, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	ctx, stop := context.WithCancel(context.Background())
	r := &Replay{Recorded: New(0), stop: stop}
	if again {
		r.Again = New(0)
		r.Again.budget = keyframeBudget / 2
		r.Recorded.budget = keyframeBudget / 2
	}
	l := &loader{Replay: r, game: game}
	if l.reader, err = replay.NewReader(file, game.Rules.Actions()); err == nil {
		r.findings.Version = l.reader.Version
		err = l.next()
	}
	if errors.Is(err, replay.ErrCut) || errors.Is(err, io.EOF) {
		err = errors.New("the replay ends before its first tick")
	}
	if err != nil {
		stop()
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	go func() {
		defer file.Close()
		l.readRest(ctx)
	}()
	return r, nil
}

// Stop gives up on the rest.
func (r *Replay) Stop() { r.stop() }

// Findings returns what is known so far.
func (r *Replay) Findings() Findings {
	r.guard.Lock()
	defer r.guard.Unlock()
	return r.findings
}

// Notes says in words what reading has turned up.
func (r *Replay) Notes() (notes []string) {
	found := r.Findings()
	if found.Posed != nil {
		why := "This build cannot simulate the replay as it was recorded"
		if found.Version != world.Version {
			why = fmt.Sprintf("The replay is of simulation version %d, and this build has version %d",
				found.Version, world.Version)
		}
		notes = append(notes,
			fmt.Sprintf("%s. From tick %d on, its stored track gives the poses and events.", why, found.Posed.Tick))
	}
	if found.Parted != nil {
		notes = append(notes, fmt.Sprintf("This build parts from it at tick %d: %q, %s.",
			found.Parted.Tick, found.Parted.Entity, found.Parted.Field))
	} else if r.Again != nil && r.Again.Complete() && found.End == nil {
		notes = append(notes, "This build never parts from it.")
	}
	if found.Moved != nil && found.Moved.Tick != found.Parted.Tick {
		notes = append(notes, fmt.Sprintf("That first shows at tick %d: %q, %s.",
			found.Moved.Tick, found.Moved.Entity, found.Moved.Field))
	}
	if _, last := r.Recorded.Span(); found.End != nil {
		notes = append(notes,
			fmt.Sprintf("It plays up to tick %d: %v.", r.Recorded.EpochAt(last).TickAt(last), found.End))
	}
	return notes
}
