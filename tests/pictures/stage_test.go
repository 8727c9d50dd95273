//go:build cgo

package pictures

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/view"
	"tumbledown/gfx"
	"tumbledown/sim/world"
	"tumbledown/tests/gltest"
	"tumbledown/tests/simtest"
)

var saveIn = flag.String("save", "", "a folder to save every picture in, to look at")

func TestMain(m *testing.M) { gltest.Main(m) }

// A stage is a game, seen through the view and the renderer.
type stage struct {
	*simtest.Game
	tb       testing.TB
	renderer *gfx.Renderer
	view     *view.View
	yaw      float32
}

func newStage(tb testing.TB, g *simtest.Game, quality gfx.Quality) *stage {
	tb.Helper()
	return &stage{Game: g, tb: tb, renderer: gltest.Renderer(tb, quality), view: view.New(feature.Presenters)}
}

// scene returns what player 0 sees, if there is one. Its camera may be moved.
func (s *stage) scene() *gfx.Scene {
	f := s.Frame()
	s.view.Update(present.Context{
		Level: s.Assets(), Previous: f, Frame: f, Blend: 1, Elapsed: world.Dt, Avatar: f.Avatar(0), Yaw: s.yaw,
	})
	scene, err := s.view.Scene()
	if err != nil {
		s.tb.Fatal(err)
	}
	return scene
}

func (s *stage) shoot(name string, scene *gfx.Scene, width, height int) *image.RGBA {
	s.tb.Helper()
	s.renderer.Draw(scene, width, height)
	picture := s.renderer.Screenshot(width, height)
	if code := gl.GetError(); code != gl.NO_ERROR {
		s.tb.Fatalf("OpenGL error %#x", code)
	}
	if *saveIn != "" && name != "" {
		var file bytes.Buffer
		_ = png.Encode(&file, picture) // A buffer takes anything.
		if err := os.WriteFile(filepath.Join(*saveIn, strings.ReplaceAll(name, "/", "-")+".png"),
			file.Bytes(), 0o666); err != nil {
			s.tb.Fatal(err)
		}
	}
	return picture
}
