//go:build cgo

package gfx

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/gpu"
)

// A Texture is an image on the GPU. It lasts until its [Store] is cleared.
type Texture struct {
	image   *textureImage
	mapping *Mapping // nil reads it at each vertex's UV
}

// A textureImage is what a texture shares with those that are mapped from it.
type textureImage struct {
	name      uint32
	mipmapped bool
	quick     bool       // it is set up for Low
	mean      mgl32.Vec3 // its colour
	even      bool       // it is only a grain, which looks like that colour from afar
}

// A Mapping says where a texture is read: at the rows U and V times (u, v, 1).
type Mapping struct {
	U, V   mgl32.Vec3
	Second bool // u and v are a vertex's UV2
}

// Mapped returns the same image, read at other places.
func (t *Texture) Mapped(m Mapping) *Texture { return &Texture{t.image, &m} }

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
func (s *Store) NewTexture(pixels *image.NRGBA, how Sampling) *Texture {
	format, magnify := int32(gl.SRGB8_ALPHA8), int32(gl.LINEAR)
	if how.Linear {
		format = gl.RGBA8
	}
	if how.Nearest {
		magnify = gl.NEAREST
	}
	wraps := [...]int32{Repeat: gl.REPEAT, Clamp: gl.CLAMP_TO_EDGE, Mirror: gl.MIRRORED_REPEAT}
	uploaded := &textureImage{name: gpu.NewTexture(gl.TEXTURE_2D, magnify, magnify), mipmapped: !how.NoMipmaps}
	uploaded.mean, uploaded.even = meanColor(pixels)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[how.WrapU])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[how.WrapV])
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(pixels.Stride/4))
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(pixels.Rect.Dx()), int32(pixels.Rect.Dy()),
		0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(pixels.Pix))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	if uploaded.mipmapped {
		gl.GenerateMipmap(gl.TEXTURE_2D)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	}
	s.textures = append(s.textures, uploaded.name)
	return &Texture{image: uploaded}
}

// meanColor returns an sRGB image's mean in linear light, and whether few of its pixels are far from that.
func meanColor(pixels *image.NRGBA) (mean mgl32.Vec3, even bool) {
	const side, tolerance = 31, 0.15 // samples; the standard deviation, as a share of the mean
	var squares float32
	size := pixels.Rect.Size()
	for i := range side * side {
		c := pixels.NRGBAAt(pixels.Rect.Min.X+i%side*size.X/side, pixels.Rect.Min.Y+i/side*size.Y/side)
		for channel, level := range [...]uint8{c.R, c.G, c.B} {
			light := float32(math.Pow(float64(level)/255, 2.2))
			mean[channel] += light / (side * side)
			squares += light * light / (side * side)
		}
	}
	return mean, squares < (1+tolerance*tolerance)*mean.LenSqr()
}

// bindMap puts an image on a texture unit. At Low it is read from one mipmap and left in sRGB, as llvmpipe then
// filters it in bytes.
func (r *Renderer) bindMap(unit uint32, m *textureImage) {
	gpu.Bind(unit, m.name)
	quick := r.targets.quality == Low
	if m.quick == quick {
		return
	}
	m.quick = quick
	minify, decode := int32(gl.LINEAR_MIPMAP_LINEAR), int32(gl.DECODE_EXT)
	if quick {
		minify = gl.LINEAR_MIPMAP_NEAREST
		decode = gl.SKIP_DECODE_EXT
	}
	if r.canSkipDecode {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_SRGB_DECODE_EXT, decode)
	}
	if m.mipmapped {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify)
	}
}
