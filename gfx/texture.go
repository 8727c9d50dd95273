//go:build cgo

package gfx

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/gpu"
)

// A Texture is an image on the graphics card. It lasts until [Renderer.Forget].
type Texture struct {
	name    uint32
	mapping *Mapping // nil reads it at each vertex's UV
}

// A Mapping says where a texture is read: at the rows U and V times (u, v, 1).
type Mapping struct {
	U, V   mgl32.Vec3
	Second bool // u and v are a vertex's UV2
}

// Mapped returns the same image, read at other places.
func (t *Texture) Mapped(m Mapping) *Texture { return &Texture{t.name, &m} }

// Wrap says what lies outside a texture's unit square.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampling says how a texture is read.
type Sampling struct {
	WrapU, WrapV Wrap
	Nearest      bool // magnified without smoothing
	NoMipmaps    bool // shrunk without smoothing
	Linear       bool // the pixels are data, such as normals, and not sRGB colours
}

// NewTexture uploads an image, which must not be empty.
func (r *Renderer) NewTexture(pixels *image.NRGBA, s Sampling) *Texture {
	format, magnify := int32(gl.SRGB8_ALPHA8), int32(gl.LINEAR)
	if s.Linear {
		format = gl.RGBA8
	}
	if s.Nearest {
		magnify = gl.NEAREST
	}
	wraps := [...]int32{Repeat: gl.REPEAT, Clamp: gl.CLAMP_TO_EDGE, Mirror: gl.MIRRORED_REPEAT}
	t := &Texture{name: gpu.NewTexture(gl.TEXTURE_2D, magnify, magnify)}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[s.WrapU])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[s.WrapV])
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(pixels.Stride/4))
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	if !s.NoMipmaps {
		gl.GenerateMipmap(gl.TEXTURE_2D)
		r.filterTextures([]uint32{t.name})
		r.uploads.mipmapped = append(r.uploads.mipmapped, t.name)
	}
	r.uploads.textures = append(r.uploads.textures, t.name)
	return t
}

// filterTextures makes textures blend between their mipmaps, unless the quality is Low.
func (r *Renderer) filterTextures(names []uint32) {
	filter := int32(gl.LINEAR_MIPMAP_LINEAR)
	if r.Quality == Low {
		filter = gl.LINEAR_MIPMAP_NEAREST
	}
	for _, name := range names {
		gpu.Bind(colorUnit, name)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	}
}
