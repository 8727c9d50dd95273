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
	if err := s.screen.prepareScreenshot(ctx); err != nil {
		return err
	}
	for range 4 { // ImGui finds its windows' sizes over the first frames.
		s.window.AwaitFonts()
		if err := s.drawScreen(world.Dt); err != nil {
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
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	old, err := os.ReadFile(file)
	files := slices.Collect(maps.Values(s.screen.level().OwnFiles()))
	return err == nil && slices.ContainsFunc(files, func(read []byte) bool { return bytes.Equal(read, old) })
}

func (g *gameView) prepareScreenshot(ctx context.Context) error {
	for {
		err := cmp.Or(ctx.Err(), g.updateSession())
		if err != nil || g.player.Status.Err != nil {
			return cmp.Or(err, g.player.Status.Err)
		}
		if g.player.Level != nil && g.player.Frame.Tick >= g.AtTick {
			g.window.SetMode(g.mode())
			return nil
		}
		if err := g.nextTick(); err != nil {
			return err
		}
	}
}

// nextTick goes on with no clock and no input, so that the same command gives the same picture.
// Online it can only wait.
func (g *gameView) nextTick() error {
	switch {
	case g.clock() == nil || g.player.Status.Online:
		time.Sleep(time.Second / 60)
		g.screen.update(world.Dt)
	case g.player.Level == nil:
		g.pause(true)
		g.screen.update(0)
	default:
		before := g.player.Frame.Tick
		if err := g.clock().Step(); err != nil {
			return err
		}
		g.screen.update(world.Dt)
		if g.player.Frame.Tick == before {
			return fmt.Errorf("--at-tick %d: the replay ends at tick %d", g.AtTick, before)
		}
	}
	return nil
}
