package gltf_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"tumbledown/assets/gltf"
)

// painted loads a triangle whose material has an extension that the file requires. Each texture is an image.
func painted(t *testing.T, extension, material string, images ...[]byte) *gltf.Model {
	t.Helper()
	var textures, uris []string
	for i, data := range images {
		texture := fmt.Sprintf(`{"source": %d}`, i)
		if extension == "EXT_texture_webp" {
			texture = `{"extensions": {"EXT_texture_webp": ` + texture + `}}`
		}
		textures = append(textures, texture)
		uris = append(uris, fmt.Sprintf(`{"uri": %q}`, dataURI(data)))
	}
	m, err := load(requiring(extension, `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}], "materials": [`+material+`],
		"textures": [`+strings.Join(textures, ",")+`], "images": [`+strings.Join(uris, ",")+`]}`))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func wantPixels(t *testing.T, m *gltf.Model, texture *gltf.Texture, want ...byte) {
	t.Helper()
	pixels, err := m.Images[texture.Image].Decode()
	if err != nil {
		t.Fatal(err)
	}
	near := func(a, b byte) bool { return max(a, b)-min(a, b) <= 3 }
	if got := pixels.Pix[:len(want)]; !slices.EqualFunc(got, want, near) {
		t.Errorf("got the pixels %v, want %v", got, want)
	}
}

func TestAWebPKeepsItsColours(t *testing.T) {
	for name, alpha := range map[string]byte{"lossless": 255, "lossy": 255, "lossy-alpha": 102} {
		m := painted(t, "EXT_texture_webp", `{"emissiveTexture": {"index": 0}}`, testdata(t, name+".webp"))
		wantPixels(t, m, m.Materials[0].EmissiveMap, 240, 20, 60, alpha)
	}
}

func glossy(t *testing.T, members string, images ...[]byte) *gltf.Model {
	t.Helper()
	const name = "KHR_materials_pbrSpecularGlossiness"
	return painted(t, name, `{"extensions": {"`+name+`": {`+members+`}}}`, images...)
}

func TestSpecularGlossinessBecomesMetallicRoughness(t *testing.T) {
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }
	for members, want := range map[string][]float32{
		`"diffuseFactor": [0.5, 0.1, 0, 0.6], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.3`: {
			0.5, 0.1, 0, 0.6, 0, 0.7,
		},
		`"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.77, 0.34]`: {1, 0.77, 0.34, 1, 1, 0},
	} {
		m := glossy(t, members).Materials[0]
		if got := append(m.Color[:], m.Metallic, m.Roughness); !slices.EqualFunc(got, want, near) {
			t.Errorf("%s: got the colour, metallic and roughness %v, want %v", members, got, want)
		}
	}
}

func TestGlossyMapsAreConvertedPixelByPixel(t *testing.T) {
	row := func(pixels ...byte) []byte {
		var file bytes.Buffer
		_ = png.Encode(&file, &image.NRGBA{Pix: pixels, Stride: len(pixels), Rect: image.Rect(0, 0, len(pixels)/4, 1)})
		return file.Bytes()
	}
	// Red paint that is dull, beside gold that is polished.
	m := glossy(t, `"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}`,
		row(200, 30, 30, 128, 0, 0, 0, 255), row(56, 56, 56, 55, 255, 226, 155, 235))
	wantPixels(t, m, m.Materials[0].ColorMap, 200, 30, 30, 128, 255, 226, 155, 255)
	wantPixels(t, m, m.Materials[0].RoughMetalMap, 255, 200, 0, 255, 255, 20, 255, 255)
}

func TestConvertedMapsHaveALimit(t *testing.T) {
	var tall bytes.Buffer
	_ = png.Encode(&tall, image.NewGray(image.Rect(0, 0, 1, 8192)))
	var primitives, materials []string
	for i := range 8 { // Each makes two maps of 8192 by 8192.
		primitives = append(primitives, fmt.Sprintf(`{"attributes": {"POSITION": 0}, "material": %d}`, i))
		materials = append(materials, fmt.Sprintf(`{"extensions": {"KHR_materials_pbrSpecularGlossiness": {
			"glossinessFactor": 0.%d, "diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}}`, i))
	}
	text := fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [%s]}],
		"accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}], "materials": [%s],
		"textures": [{"source": 0}, {"source": 1}], "images": [{"uri": %q}, {"uri": %q}]}`,
		strings.Join(primitives, ","), strings.Join(materials, ","), dataURI(picture(8192)), dataURI(tall.Bytes()))
	_, err := load(requiring("KHR_materials_pbrSpecularGlossiness", text))
	if err == nil || !strings.Contains(err.Error(), "materials[7]: the model's specular-glossiness maps are past") {
		t.Errorf("got %v", err)
	}
	if m, err := load(text); err != nil || m.Materials[6].ColorMap == nil || m.Materials[7].ColorMap != nil {
		t.Errorf("got %v, want the last material alone to go without an optional extension", err)
	}
}

// Packs of 1.0.0 hold no file that only these extensions name.
func TestAnOptionalExtensionsImageMayBeMissing(t *testing.T) {
	for texture, material := range map[string]string{
		`{"source": 0}`: `{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}}`,
		`{"extensions": {"EXT_texture_webp": {"source": 0}}}`: `{"pbrMetallicRoughness": {"baseColorTexture": ` +
			`{"index": 0}}}`,
	} {
		m, err := load(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "images": [{"uri": "gone.png"}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "textures": [` + texture + `],
			"accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}], "materials": [` + material + `]}`)
		if err != nil || m.Materials[0].ColorMap != nil {
			t.Errorf("%s: got %v, want a plain material", texture, err)
		}
	}
}

func TestARequiredLookLoadsWithAWarning(t *testing.T) {
	for name, alpha := range map[string]float32{"KHR_materials_transmission": 0.25, "KHR_materials_variants": 1} {
		m := painted(t, name,
			`{"pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {"`+name+`": {"transmissionFactor": 1}}}`)
		if len(m.Omissions) != 1 || m.Omissions[0].Grave || !strings.Contains(m.Omissions[0].Cause, name) {
			t.Errorf("got %v, want one warning of %s", m.Omissions, name)
		}
		if got := m.Materials[0]; got.Color[3] != alpha || got.Blend != (alpha < 1) {
			t.Errorf("%s: got %+v, want an alpha of %v", name, got, alpha)
		}
	}
}
