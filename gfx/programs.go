//go:build cgo

package gfx

import (
	"embed"
	"errors"
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

//go:embed shaders
var shaders embed.FS

// Each sampler has a texture unit of its own, in every program.
const (
	colorUnit = iota
	normalUnit
	emissiveUnit
	shadowUnit
	skyUnit
	sourceUnit
	depthUnit
	occlusionUnit
	bloomUnit
)

var samplers = [...]string{
	colorUnit: "colorMap", normalUnit: "normalMap", emissiveUnit: "emissiveMap", shadowUnit: "shadowMap", skyUnit: "skyMap",
	sourceUnit: "source", depthUnit: "depthMap", occlusionUnit: "occlusionMap", bloomUnit: "bloomMap",
}

// A program is a linked pair of shaders, with the locations of the uniforms that change between draws.
type program struct {
	gpu.Program
	color, emissive, surface, argument int32
}

// A richness says which of a material's features a program pays for.
type richness int

const (
	plain    richness = iota
	mapped            // colour and normal maps
	complete          // an emissive map, cut-outs and sinking into the clouds too
)

func (m *Material) richness() richness {
	switch {
	case m.EmissiveMap != nil || m.AlphaCutoff > 0:
		return complete
	case m.ColorMap != nil || m.NormalMap != nil:
		return mapped
	default:
		return plain
	}
}

// A meshPrograms is the program that one pass draws each richness of material with.
type meshPrograms [complete + 1]program

type programs struct {
	lit, shadow, outline                                    meshPrograms
	paintSky, sky, occlude, shrink, blur, composite, smooth program
}

func newPrograms() (p programs, err error) {
	link := func(vertex, fragment, defines string) program {
		linked, failure := newProgram(vertex, fragment, defines)
		err = errors.Join(err, failure)
		return linked
	}
	const maps, cutout = "#define MAPS\n", "#define CUTOUT\n"
	p.lit = meshPrograms{link("mesh", "lit", ""), link("mesh", "lit", maps), link("mesh", "lit", maps+cutout+"#define DEEP\n")}
	solid := link("mesh", "flat", "#define SHADOW\n")
	p.shadow = meshPrograms{solid, solid, link("mesh", "flat", "#define SHADOW\n"+cutout)}
	solid = link("mesh", "flat", "")
	p.outline = meshPrograms{solid, solid, link("mesh", "flat", cutout)}
	p.paintSky, p.sky = link("screen", "paint_sky", ""), link("screen", "sky", "")
	p.occlude, p.composite = link("screen", "occlude", ""), link("screen", "composite", "")
	p.shrink, p.blur = link("screen", "blur", "#define BRIGHT\n"), link("screen", "blur", "")
	p.smooth = link("screen", "smooth", "")
	return p, err
}

func newProgram(vertex, fragment, defines string) (program, error) {
	var sources [3]string
	for i, name := range []string{"frame.glsl", vertex + ".vert", fragment + ".frag"} {
		text, err := shaders.ReadFile("shaders/" + name)
		if err != nil {
			return program{}, err
		}
		sources[i] = "\n#line 1\n" + string(text)
	}
	head := fmt.Sprintf("#version 410 core\n#define MAX_LIGHTS %d\n#define MAX_SHADES %d\n%s%s", maxLights, maxShades, defines, sources[0])
	p, err := gpu.Link(head+sources[1], head+sources[2])
	if err != nil {
		return program{}, fmt.Errorf("shaders %s.vert and %s.frag: %w", vertex, fragment, err)
	}
	for unit, name := range samplers {
		gl.Uniform1i(p.Uniform(name), int32(unit))
	}
	return program{p, p.Uniform("baseColor"), p.Uniform("emissive"), p.Uniform("surface"), p.Uniform("argument")}, nil
}
