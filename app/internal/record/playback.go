package record

import (
	"errors"
	"fmt"
	"io"
	"os"

	"tumbledown/assets"
	"tumbledown/internal/crash"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// Playback is a replay being simulated again.
type Playback struct {
	file     *os.File
	messages io.Writer
	player   *replay.Player
	game     *assets.Game
}

// OpenPlayback opens a replay at its first tick. If it turns out to be cut short, that is said in messages.
func OpenPlayback(game *assets.Game, name string, messages io.Writer) (*Playback, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	p := &Playback{file: file, messages: messages, game: game}
	reader, err := replay.NewReader(file, game.Rules.Actions())
	if err == nil {
		p.player, err = replay.NewPlayer(reader, p.load)
	}
	if err == nil {
		err = p.player.Step()
	}
	if errors.Is(err, replay.ErrCut) || errors.Is(err, io.EOF) {
		err = errors.New("the replay ends before its first tick")
	}
	if err != nil {
		p.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func (p *Playback) load(segment *replay.Segment) (*world.Frame, error) {
	return p.game.FromFiles(segment.Level, segment.Files).Load(segment.Players)
}

// Frame returns the present tick.
func (p *Playback) Frame() *world.Frame { return p.player.Frame() }

// Step advances one tick by the recorded input, and returns [io.EOF] when there is none.
func (p *Playback) Step() error {
	switch err := crash.Guard(p.player.Step); {
	case err == nil:
		return nil
	case crash.Stack(err) != "" && p.Frame() != nil:
		return fmt.Errorf("%s: tick %d: %w", p.file.Name(), p.Frame().Tick, err)
	case errors.Is(err, replay.ErrCut):
		fmt.Fprintf(p.messages, "%s: %v, and plays up to tick %d\n", p.file.Name(), err, p.Frame().Tick)
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("%s: %w", p.file.Name(), err)
	}
	return io.EOF
}

// Close closes the file.
func (p *Playback) Close() { _ = p.file.Close() } // It was only read.
