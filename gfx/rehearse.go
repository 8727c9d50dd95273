//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// lowVariants are the ways in which Low may light a plain material, which depend on where the camera is.
var lowVariants = [...]features{
	vertexLit, vertexLit | coarse, vertexLit | shaded, vertexLit | mapless, vertexLit | fine,
	vertexLit | coarse | inClouds, vertexLit | fine | inClouds,
}

// A kind is drawables that need the same compiled code, which on llvmpipe depends on their maps too.
type kind struct {
	maps     [5]*Texture
	features features
	casts    bool
}

// rehearse queues one of each kind of some instances, in each way that it may be drawn, and shrunk to nothing.
// To link their programs would not do, since drivers finish compiling at the first draw.
func (r *Renderer) rehearse(ahead []Instance) {
	if r.software && len(r.rehearsed) > 0 {
		gl.ReleaseShaderCompiler()
		gpu.TrimHeap() // of what the last frame's compiling left behind
	}
	r.rehearsed = r.rehearsed[:0]
	seen := map[kind]bool{}
	for i := range ahead {
		t := drawable{Instance: &ahead[i]}
		k := kind{t.Material.maps(), t.Material.features() | when(t.Mesh.rig != nil, rigged), t.casts()}
		if seen[k] {
			continue
		}
		seen[k] = true
		r.rehearsed = append(r.rehearsed, t)
		variants, q := []features{t.Material.features()}, &r.solid
		if t.Material.Blend {
			q = &r.blended
		}
		if r.targets.quality == Low && variants[0] == 0 {
			variants = lowVariants[:]
		}
		for _, f := range variants {
			q.add(&t, t.Material, f, farPlane, &instanceData{}, 0)
		}
	}
}

func (r *Renderer) rehearseShadows() {
	for i := range r.rehearsed {
		if t := &r.rehearsed[i]; t.casts() {
			r.addCaster(t, farPlane, &instanceData{})
		}
	}
}
