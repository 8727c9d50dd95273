package gltf

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // glTF's two image formats
	_ "image/png"

	"github.com/qmuntal/gltf"
	_ "golang.org/x/image/webp" // and that of webpTexture

	"tumbledown/internal/problem"
)

const webpTexture = "EXT_texture_webp"

// An Image is a PNG, JPEG or WebP file, still encoded. Its header has been checked.
type Image struct {
	File       string // of the model, for messages
	Index      int    // among that file's images
	Data       []byte
	Conversion *Conversion // nil, or what is made of a specular-glossiness map
}

// Decode returns the image's pixels.
func (im Image) Decode() (*image.NRGBA, error) {
	decoded, format, err := image.Decode(bytes.NewReader(im.Data))
	if err != nil {
		return nil, problem.In(im.File).Errorf("images[%d]: %w", im.Index, err)
	}
	if format == "webp" {
		toFullRange(decoded)
	}
	pixels := image.NewNRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	if im.Conversion != nil {
		return im.Conversion.apply(pixels)
	}
	return pixels, nil
}

func (im Image) bounds() image.Rectangle {
	header, _, _ := image.DecodeConfig(bytes.NewReader(im.Data)) // It has been checked.
	return image.Rect(0, 0, header.Width, header.Height)
}

// toFullRange mends a lossy WebP. Its levels are video's, with black at 16 and white at 235, but the
// library hands them over as a JPEG's, which would wash its colours out.
func toFullRange(decoded image.Image) {
	planes, _ := decoded.(*image.YCbCr)
	if withAlpha, ok := decoded.(*image.NYCbCrA); ok {
		planes = &withAlpha.YCbCr
	}
	if planes == nil {
		return
	}
	stretch := func(plane []byte, zero, span, newZero float64) {
		var levels [256]byte
		for i := range levels {
			levels[i] = toByte(((float64(i)-zero)*255/span + newZero) / 255)
		}
		for i, level := range plane {
			plane[i] = levels[level]
		}
	}
	stretch(planes.Y, 16, 219, 0)
	stretch(planes.Cb, 128, 224, 128)
	stretch(planes.Cr, 128, 224, 128)
}

func toByte(x float64) byte { return byte(min(max(x, 0), 1)*255 + 0.5) }

func (l *loader) image(index int) (int, error) {
	return once(l.images, l.doc.Images, "images", index, func(source *gltf.Image) (_ int, err error) {
		var data []byte
		if source.BufferView != nil {
			data, _, err = l.view(*source.BufferView)
		} else {
			data, err = l.resolve(source.URI, SideFile{})
		}
		if err != nil {
			return None, err
		}
		header, _, err := image.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			return None, fmt.Errorf("not a PNG, JPEG or WebP image: %w", err)
		}
		if min(header.Width, header.Height) == 0 {
			return None, errors.New("the image is empty")
		}
		if max(header.Width, header.Height) > maxTextureSide {
			return None, fmt.Errorf("%d x %d is past the limit of %d pixels a side",
				header.Width, header.Height, maxTextureSide)
		}
		l.model.Images = append(l.model.Images, Image{File: l.name, Index: index, Data: data})
		return len(l.model.Images) - 1, nil
	})
}
