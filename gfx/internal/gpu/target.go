//go:build cgo

package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Target is a framebuffer with the images that it draws into. The zero Target holds nothing.
type Target struct {
	Color, Depth  uint32 // textures; 0 where there is none, or the target is multisampled
	Width, Height int32
	framebuffer   uint32
	samples       [2]uint32 // renderbuffers
}

// Screen returns the default framebuffer.
func Screen(width, height int32) Target { return Target{Width: width, Height: height} }

func newFramebuffer(width, height int32) Target {
	t := Target{Width: max(width, 1), Height: max(height, 1)}
	gl.GenFramebuffers(1, &t.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	return t
}

// NewTarget returns a target with a colour texture of the given format.
func NewTarget(width, height, format int32) Target {
	t := newFramebuffer(width, height)
	t.Color = NewTexture(gl.TEXTURE_2D, gl.LINEAR, gl.LINEAR)
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, t.Width, t.Height, 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, t.Color, 0)
	return t
}

// NewTargetWithDepth returns a target with a colour texture, and one of depth.
func NewTargetWithDepth(width, height, format int32) Target {
	t := NewTarget(width, height, format)
	t.Depth = NewTexture(gl.TEXTURE_2D, gl.NEAREST, gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, t.Width, t.Height, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, t.Depth, 0)
	return t
}

// NewMultisampled returns a target with several samples of colour and depth to each pixel.
func NewMultisampled(width, height, samples int32, format uint32) Target {
	t := newFramebuffer(width, height)
	gl.GenRenderbuffers(2, &t.samples[0])
	for i, image := range [][2]uint32{{gl.COLOR_ATTACHMENT0, format}, {gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24}} {
		gl.BindRenderbuffer(gl.RENDERBUFFER, t.samples[i])
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, image[1], t.Width, t.Height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, image[0], gl.RENDERBUFFER, t.samples[i])
	}
	return t
}

// NewShadowMap returns a target with only depth, which is read by filtered comparison.
func NewShadowMap(width, height int32) Target {
	t := newFramebuffer(width, height)
	t.Depth = NewTexture(gl.TEXTURE_2D, gl.LINEAR, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT16, t.Width, t.Height, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, t.Depth, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	return t
}

// NewCube returns a target whose colour is a cube map. UseFace picks the face to draw.
func NewCube(side, format int32) Target {
	t := newFramebuffer(side, side)
	t.Color = NewTexture(gl.TEXTURE_CUBE_MAP, gl.LINEAR, gl.LINEAR)
	for face := range uint32(6) {
		gl.TexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, 0, format, side, side, 0, gl.RGB, gl.FLOAT, nil)
	}
	t.UseFace(0)
	return t
}

// Check returns why the target cannot be drawn into, or nil. One whose images found no memory is incomplete too.
func (t *Target) Check() error {
	if t.framebuffer == 0 {
		return nil
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("a framebuffer of %d×%d is incomplete, with status %#x", t.Width, t.Height, status)
	}
	return nil
}

// Limits is the most that the GPU takes of a target.
type Limits struct{ Side, Samples int32 }

// QueryLimits returns those of the current context.
func QueryLimits() Limits {
	var texture, renderbuffer, samples int32
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &texture)
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &renderbuffer)
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	gl.GetIntegerv(gl.MAX_SAMPLES, &samples)
	return Limits{min(texture, renderbuffer, viewport[0], viewport[1]), samples}
}

// Use sends drawing to the whole target.
func (t *Target) Use() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(0, 0, t.Width, t.Height)
}

// UseFace sends drawing to one face of a cube, in the order +X, -X, +Y, -Y, +Z, -Z.
func (t *Target) UseFace(face uint32) {
	t.Use()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, t.Color, 0)
}

// Copy copies the target's colour, depth or both, as a mask of OpenGL's buffer bits says,
// into another of the same size.
func (t *Target) Copy(into *Target, buffers uint32) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, into.framebuffer)
	gl.BlitFramebuffer(0, 0, t.Width, t.Height, 0, 0, t.Width, t.Height, buffers, gl.NEAREST)
}

// Delete frees the target and its images.
func (t Target) Delete() {
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteRenderbuffers(2, &t.samples[0])
	gl.DeleteTextures(1, &t.Color)
	gl.DeleteTextures(1, &t.Depth)
}
