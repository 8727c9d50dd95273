//go:build cgo

package gfx

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// A Renderer draws scenes on the OpenGL context that it was made on.
type Renderer struct {
	// Quality may change at any frame. It starts High, or Low on the software rasteriser llvmpipe.
	// It falls by itself if the GPU refuses what it needs, and [Renderer.TakeFault] then says why.
	Quality Quality
	// RealTime says that the frames are played in, and not kept. On llvmpipe, whose images are in the game's own
	// memory, it then goes without multisampling and the finest maps.
	RealTime bool

	programs map[variant]*program
	targets  targets
	white    [5]*Texture // by their units
	stats    Stats
	fault    error

	software      bool // the GPU is llvmpipe
	canSkipDecode bool // it can read an sRGB texture as plain bytes

	frame       []frame // just one, allocated apart because cgo takes no memory that holds Go pointers
	frameBuffer uint32
	noVertices  uint32 // the vertex array of passes that cover the screen

	drawables               []drawable
	rehearsed               []drawable // one of each kind of the scene's Ahead
	poses                   poses
	lights                  []rankedLight
	spots                   uint32 // a bit for each of those that is a spot light
	lampShadows             lampShadows
	standIns                standIns
	casters, solid, blended queue
	calls                   calls
	occluders               cull.OcclusionBuffer
	highlighted             cull.Extent // around all that is highlighted, in the camera's space
	particles               stream[sprite]
	lines                   stream[lineEnd]
}

// Stats is the work that a frame gave the GPU.
type Stats struct{ DrawCalls, Triangles int }

func (s *Stats) add(triangles int) {
	s.DrawCalls++
	s.Triangles += triangles
}

// New returns a renderer on the current context, which must be OpenGL 4.1 core or later.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("OpenGL 4.1 is not available: it lacks %w", err)
	}
	r := &Renderer{
		Quality: High, programs: map[variant]*program{}, targets: targets{limits: gpu.QueryLimits()},
		frame: make([]frame, 1), frameBuffer: gpu.NewBuffer(), noVertices: gpu.NewVertexArray(),
		poses: poses{table: gpu.NewTextureBuffer()}, casters: newQueue(), solid: newQueue(), blended: newQueue(),
		white: newWhiteMaps(), calls: newCalls(), standIns: newStandIns(),
		particles: newStream[sprite](1, 4, 4, 4, 1), lines: newStream[lineEnd](0, 3, 4),
		canSkipDecode: gpu.Has("GL_EXT_texture_sRGB_decode"),
	}
	if strings.Contains(gl.GoStr(gl.GetString(gl.RENDERER)), "llvmpipe") {
		r.Quality = Low
		r.software = true
		gpu.KeepHeap()
		return r, nil
	}
	// Programs are linked as they are needed. A driver that takes the largest takes the rest, as llvmpipe does.
	if _, err := r.link(variant{litPass, fullyMapped | cutOut | blended | rigged}); err != nil {
		return nil, err
	}
	return r, nil
}

// Draw draws a scene over the whole default framebuffer, whose size in pixels it is given. It leaves
// that framebuffer bound, with depth, scissor, culling and blending off, for an interface to draw on.
func (r *Renderer) Draw(scene *Scene, width, height int) {
	r.stats = Stats{}
	if width <= 0 || height <= 0 || !r.fit(width, height) {
		return
	}
	r.frame[0].set(scene, &r.targets)
	r.pickLights(scene.Lights)
	r.prepareInstances(scene)
	r.drawOccluders(scene.Occluders)
	r.rehearse(scene.Ahead)
	gpu.Fill(gl.UNIFORM_BUFFER, r.frameBuffer, r.frame, gl.STREAM_DRAW)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.frameBuffer)

	r.paintSky()
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	r.castShadows(scene)
	r.findVisible(scene) // while the GPU works on those
	r.drawLit(scene)
	gl.Disable(gl.DEPTH_TEST)
	r.postProcess()

	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	r.outline()
	r.drawLines(scene.Lines)
	gl.Disable(gl.BLEND)
	gl.BindVertexArray(0)
	gl.ActiveTexture(gl.TEXTURE0)
}

// fit lowers the quality until the GPU takes its targets, and reports whether it takes any.
func (r *Renderer) fit(width, height int) bool {
	for r.Quality = min(r.Quality, High); ; r.Quality-- {
		known, spend := r.targets.fault, budgets[r.Quality]
		if r.software && r.RealTime {
			spend = spend.inMainMemory()
		}
		err := r.targets.fit(int32(width), int32(height), r.Quality, spend)
		if err == nil {
			return true
		}
		if !errors.Is(err, known) {
			const refusal = "the graphics card cannot draw %d×%d pixels at %v quality: %w"
			r.fault = fmt.Errorf(refusal, width, height, r.Quality, err)
		}
		if r.Quality == Low {
			gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
			gl.Clear(gl.COLOR_BUFFER_BIT)
			return false
		}
	}
}

// TakeFault returns, once, why a frame was drawn at a lower quality than was asked for, or not at all.
func (r *Renderer) TakeFault() (fault error) {
	fault = r.fault
	r.fault = nil
	return fault
}

// Stats returns the work of the last [Renderer.Draw].
func (r *Renderer) Stats() Stats { return r.stats }

// Screenshot returns that much of the back buffer from its lower left corner, opaque, with its top row first.
func (r *Renderer) Screenshot(width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	if picture.Rect.Empty() {
		return picture
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	rows := slices.Collect(slices.Chunk(picture.Pix, picture.Stride))
	slices.Reverse(rows)
	picture.Pix = slices.Concat(rows...)
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}
