//go:build cgo

package gfx

import (
	"embed"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

//go:embed shaders
var shaders embed.FS

// Each sampler has a texture unit of its own, in every program. A material's maps come first.
const (
	colorUnit = iota
	normalUnit
	emissiveUnit
	roughMetalUnit
	bakedOcclusionUnit
	shadowUnit
	lampShadowUnit
	skyUnit
	sourceUnit
	depthUnit
	occlusionUnit
	bloomUnit
	rigUnit
	poseUnit
)

var samplers = [...]string{
	colorUnit: "colorMap", normalUnit: "normalMap", emissiveUnit: "emissiveMap",
	roughMetalUnit: "roughMetalMap", bakedOcclusionUnit: "bakedOcclusionMap",
	shadowUnit: "shadowMap", lampShadowUnit: "lampShadowMap", skyUnit: "skyMap",
	sourceUnit: "source", depthUnit: "depthMap", occlusionUnit: "occlusionMap",
	bloomUnit: "bloomMap", rigUnit: "rig", poseUnit: "poses",
}

// A pass is a pair of shaders.
type pass uint8

const (
	litPass pass = iota
	vertexLitPass
	sunShadowPass
	lampShadowPass
	particlePass
	linePass
	paintSkyPass
	skyPass
	occludePass
	shrinkPass
	blurPass
	compositePass
	smoothPass
	outlinePass
)

// passes has the files of each shader, which follow frame.glsl, and a word that is defined for them.
var passes = [...]struct{ vertex, fragment, define string }{
	litPass: {"mesh.vert", "material.glsl light.glsl surface.glsl lit.frag", "LIT"},
	vertexLitPass: {
		"light.glsl surface.glsl vertex_lit.glsl mesh.vert",
		"material.glsl light.glsl vertex_lit.glsl vertex_lit.frag", "LIT",
	},
	sunShadowPass:  {"mesh.vert", "material.glsl shadow.frag", "SUN_SHADOW"},
	lampShadowPass: {"mesh.vert", "material.glsl shadow.frag", "LAMP_SHADOW"},
	particlePass:   {"light.glsl particle.vert", "particle.frag", "PARTICLE"},
	linePass:       {"line.vert", "line.frag", "LINE"},
	paintSkyPass:   {"screen.vert", "paint_sky.frag", "PAINT_SKY"},
	skyPass:        {"screen.vert", "sky.frag", "SKY"},
	occludePass:    {"screen.vert", "occlude.frag", "OCCLUDE"},
	shrinkPass:     {"screen.vert", "blur.frag", "BRIGHT"},
	blurPass:       {"screen.vert", "blur.frag", "BLUR"},
	compositePass:  {"screen.vert", "composite.frag", "COMPOSITE"},
	smoothPass:     {"screen.vert", "smooth.frag", "SMOOTH"},
	outlinePass:    {"screen.vert", "outline.frag", "OUTLINE"},
}

// features choose a variant of a program. Each is a #define in its shaders. There are few, since to compile a
// variant holds up a frame.
type features uint16

const (
	fullyMapped features = 1 << iota // more than a colour and a normal map, and each at its own Mapping
	cutOut
	blended
	unlit
	rigged
	lowQuality
	undecoded // colour maps are read in sRGB

	// These are for vertexLitPass alone.
	inClouds // it reaches down into the clouds
	coarse   // its vertices are too far apart to show lamps and fog
	shaded   // they are too far apart only to show the edge of a shade
	mapless  // it needs no colour map, or only the mean of that
	fine     // nor does it need the sun's shadow between its vertices

	vertexLit // vertexLitPass stands in for litPass
)

var featureWords = [...]string{
	"ALL_MAPS", "CUTOUT", "BLEND", "UNLIT", "RIGGED", "LOW", "UNDECODED",
	"IN_CLOUDS", "COARSE", "SHADED", "MAPLESS", "FINE", "VERTEX_LIT",
}

type variant struct {
	pass
	features
}

// A program is a linked variant, with the locations of the uniforms that change between draws.
type program struct {
	gpu.Program
	color, meanColor, emissive, surface, argument int32
	mappings                                      [5][2]int32 // the rows of each map's Mapping
}

// use makes a variant's program the one that draws.
func (r *Renderer) use(p pass, f features) *program {
	if r.targets.quality == Low {
		f |= lowQuality | when(r.canSkipDecode, undecoded)
	}
	if f&vertexLit != 0 {
		p = vertexLitPass
	}
	linked, err := r.link(variant{p, f})
	if err != nil {
		panic(err) // New has tried the driver, so the fault is in a shader.
	}
	linked.Use()
	return linked
}

func (r *Renderer) link(v variant) (*program, error) {
	if linked := r.programs[v]; linked != nil {
		return linked, nil
	}
	files := passes[v.pass]
	p, err := gpu.Link(v.source(files.vertex), v.source(files.fragment))
	if err != nil {
		return nil, fmt.Errorf("shaders %s and %s: %w", files.vertex, files.fragment, err)
	}
	for unit, name := range samplers {
		gl.Uniform1i(p.Uniform(name), int32(unit))
	}
	linked := &program{
		Program: p, color: p.Uniform("baseColor"), meanColor: p.Uniform("meanColor"),
		emissive: p.Uniform("emissive"), surface: p.Uniform("surface"), argument: p.Uniform("argument"),
	}
	for i := range 2 * len(linked.mappings) {
		linked.mappings[i/2][i%2] = p.Uniform(fmt.Sprintf("mappings[%d]", i))
	}
	r.programs[v] = linked
	return linked, nil
}

func (v variant) source(files string) string {
	text := fmt.Appendf(nil,
		"#version 410 core\n#define MAX_LIGHTS %d\n#define MAX_SHADES %d\n"+
			"#define LAMP_NEAR %g\n#define LAMP_SPREAD %g\n#define %s\n",
		maxLights, maxShades, lampNear, lampSpread, passes[v.pass].define)
	for bit, word := range featureWords {
		if v.features>>bit&1 != 0 {
			text = fmt.Appendf(text, "#define %s\n", word)
		}
	}
	for number, name := range strings.Fields("frame.glsl " + files) {
		file, _ := shaders.ReadFile("shaders/" + name) // One that is missing fails to link.
		text = fmt.Appendf(text, "#line 1 %d\n%s", number, file)
	}
	return string(text)
}
