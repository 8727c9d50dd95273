//go:build cgo

package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// NewVertexArray makes a vertex array, and binds it.
func NewVertexArray() (name uint32) {
	gl.GenVertexArrays(1, &name)
	gl.BindVertexArray(name)
	return name
}

// NewBuffer makes an empty buffer.
func NewBuffer() (name uint32) {
	gl.GenBuffers(1, &name)
	return name
}

// Fill binds a buffer and replaces its contents.
func Fill[T any](target, buffer uint32, data []T, usage uint32) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, len(data)*int(unsafe.Sizeof(data[0])), unsafe.Pointer(unsafe.SliceData(data)), usage)
}

// Reserve binds a buffer, and gives it room for so many values that [Write] will put there.
func Reserve[T any](target, buffer uint32, count int) {
	var value T
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, count*int(unsafe.Sizeof(value)), nil, gl.STATIC_DRAW)
}

// Write puts values into a buffer, after so many others.
func Write[T any](buffer uint32, after int, data []T) {
	size := int(unsafe.Sizeof(data[0]))
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, buffer)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, after*size, len(data)*size, unsafe.Pointer(unsafe.SliceData(data)))
}

// Attributes says that the bound buffer holds values of T that begin with vectors of so many floats each, and
// gives those to the first attributes of the bound vertex array. The divisor is 1 for a value to each instance.
func Attributes[T any](divisor uint32, floats ...int32) {
	var value T
	offset := uintptr(0)
	for location, count := range floats {
		gl.EnableVertexAttribArray(uint32(location))
		gl.VertexAttribPointerWithOffset(uint32(location), count, gl.FLOAT, false, int32(unsafe.Sizeof(value)), offset)
		gl.VertexAttribDivisor(uint32(location), divisor)
		offset += 4 * uintptr(count)
	}
}

// A TextureBuffer is a buffer that shaders read as an array of vec4.
type TextureBuffer struct{ Buffer, Texture uint32 }

// NewTextureBuffer returns an empty one.
func NewTextureBuffer() TextureBuffer {
	t := TextureBuffer{Buffer: NewBuffer()}
	gl.BindBuffer(gl.TEXTURE_BUFFER, t.Buffer)
	gl.GenTextures(1, &t.Texture)
	gl.BindTexture(gl.TEXTURE_BUFFER, t.Texture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32F, t.Buffer)
	return t
}

// Bind puts the buffer on a texture unit.
func (t TextureBuffer) Bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_BUFFER, t.Texture)
}

// NewTexture makes an empty texture that clamps at its edges, and binds it.
func NewTexture(target uint32, minify, magnify int32) (name uint32) {
	gl.GenTextures(1, &name)
	gl.BindTexture(target, name)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return name
}

// Bind puts a 2D texture on a texture unit.
func Bind(unit, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, texture)
}

// Has reports whether the driver has an extension, such as "GL_ARB_base_instance".
func Has(extension string) bool {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == extension {
			return true
		}
	}
	return false
}

// SetEnabled enables or disables a capability.
func SetEnabled(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
