//go:build cgo

package pictures

import (
	"bytes"
	"flag"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/view"
	"tumbledown/assets"
	"tumbledown/gfx"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/gltest"
)

var saveIn = flag.String("save", "", "a folder to save every picture in, to look at")

func TestMain(m *testing.M) { gltest.Main(m) }

// A stage shows games through the view and the renderer.
type stage struct {
	tb       testing.TB
	renderer *gfx.Renderer
	view     *view.View
}

// theView is shared, so that it frees the meshes of one level as it shows the next.
var theView = sync.OnceValue(func() *view.View { return view.New(feature.Presenters) })

func newStage(tb testing.TB, quality gfx.Quality) *stage {
	tb.Helper()
	return &stage{tb: tb, renderer: gltest.Renderer(tb, quality), view: theView()}
}

// A sight is a frame, seen from a place.
type sight struct {
	level  *assets.Level
	frame  *world.Frame
	camera geom.Pose
}

// looking returns a camera that is turned by so many degrees, and looks a little down.
func looking(eye geom.Vec3, yaw float32) geom.Pose {
	return geom.Pose{Position: eye, Orientation: geom.Euler(geom.V(-8, yaw, 0).Scale(geom.Degree))}
}

func (s *stage) scene(at sight) *gfx.Scene {
	s.view.Update(present.Context{
		Level: at.level, Previous: at.frame, Frame: at.frame, Blend: 1, Elapsed: world.Dt,
		Avatar: at.frame.Avatar(0), FreeCamera: &at.camera,
	})
	scene, err := s.view.Scene()
	if err != nil {
		s.tb.Fatal(err)
	}
	return scene
}

// shoot draws a scene, and saves it under a name if there is one and that was asked for.
func (s *stage) shoot(name string, scene *gfx.Scene, width, height int) {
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
}
