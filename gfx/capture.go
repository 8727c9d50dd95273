//go:build cgo

package gfx

import "github.com/go-gl/gl/v4.1-core/gl"

// Capture copies what was just drawn, at that size, into an OpenGL texture for an interface to show, and
// returns its name. Given zero it makes one, which lasts as long as the context.
func (r *Renderer) Capture(texture uint32, width, height int) uint32 {
	if texture == 0 {
		gl.GenTextures(1, &texture)
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.CopyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB8, 0, 0, int32(width), int32(height), 0)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.BindTexture(gl.TEXTURE_2D, 0)
	return texture
}
