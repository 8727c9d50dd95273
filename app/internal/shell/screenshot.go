//go:build cgo

package shell

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"maps"
	"os"
	"slices"
	"time"

	"tumbledown/gfx"
	"tumbledown/internal/safefile"
	"tumbledown/sim/world"
)

func (s *shell) screenshot(ctx context.Context) error {
	if s.Quality == nil {
		s.renderer.Quality = gfx.High // One frame can afford it anywhere.
	}
	for !s.editing && (s.seat.Level == nil || s.seat.Frame.Tick < s.AtTick) {
		if err := cmp.Or(ctx.Err(), s.tendLobby(time.Now()), s.status.Err, s.nextTick()); err != nil {
			return err
		}
	}
	if err := cmp.Or(s.tendLobby(time.Now()), s.status.Err); err != nil {
		return err
	}
	s.window.SetMode(s.mode())
	s.warmEditor()
	for range 4 { // ImGui finds its windows' sizes over the first frames.
		s.window.AwaitFonts()
		if err := s.draw(world.Dt); err != nil {
			return err
		}
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, s.renderer.Screenshot(s.window.Size())); err != nil {
		return err
	}
	if s.levelUses(s.Screenshot) {
		return fmt.Errorf("%s: this is a texture of the level, so it is not replaced", s.Screenshot)
	}
	if err := pictures.Check(s.Screenshot); err != nil { // again, since a recording may have taken the name
		return err
	}
	return os.WriteFile(s.Screenshot, picture.Bytes(), 0o666)
}

var pictures = safefile.Kind{Name: "a PNG picture", Is: safefile.HasAt(0, "\x89PNG")}

// levelUses reports whether the level on show has read a file, by whatever path.
func (s *shell) levelUses(file string) bool {
	level := s.seat.Level
	if s.editing {
		level = s.author.Picture().Level
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	old, err := os.ReadFile(file)
	return err == nil && slices.ContainsFunc(slices.Collect(maps.Values(level.OwnFiles())), func(read []byte) bool {
		return bytes.Equal(read, old)
	})
}

// nextTick goes on with no clock and no hands, so that the same command gives the same picture.
// Online it can only wait.
func (s *shell) nextTick() error {
	switch {
	case s.seat.Stage == nil || s.status.Online:
		time.Sleep(time.Second / 60)
		s.update(world.Dt)
	case s.seat.Level == nil:
		s.pause(true)
		s.update(0)
	default:
		before := s.seat.Frame.Tick
		if err := s.seat.Stage.Step(); err != nil {
			return err
		}
		s.update(world.Dt)
		if s.seat.Frame.Tick == before {
			return fmt.Errorf("--at-tick %d: the replay ends at tick %d", s.AtTick, before)
		}
	}
	return nil
}
