//go:build cgo

package gfx

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// A Store makes meshes and textures on the GPU, and frees them together.
// The zero value is ready once there is a [Renderer].
type Store struct{ arrays, buffers, textures []uint32 }

// Clear frees all that the store has made, none of which may be drawn again. It can then make more.
func (s *Store) Clear() {
	gl.DeleteVertexArrays(int32(len(s.arrays)), unsafe.SliceData(s.arrays))
	gl.DeleteBuffers(int32(len(s.buffers)), unsafe.SliceData(s.buffers))
	gl.DeleteTextures(int32(len(s.textures)), unsafe.SliceData(s.textures))
	*s = Store{}
}
