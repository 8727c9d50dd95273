//go:build cgo

package gfx

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// cover runs a program on every pixel of the target.
func (r *Renderer) cover(p *program, x, y float32) {
	p.Use()
	gl.Uniform2f(p.argument, x, y)
	gl.BindVertexArray(r.noVertices)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

// paintSky paints clouds and mountains into a cube map, again only when the weather changes.
func (r *Renderer) paintSky() {
	t := &r.targets
	if t.painted == nil || *t.painted != r.frame[0].weather {
		t.painted = new(r.frame[0].weather)
		for face := range uint32(6) {
			t.sky.UseFace(face)
			r.cover(&r.programs.paintSky, float32(face), 0)
		}
	}
	gl.ActiveTexture(gl.TEXTURE0 + skyUnit)
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, t.sky.Color)
}

func (r *Renderer) castShadows(scene *Scene) {
	f := &r.frame[0]
	view := cull.NewFrustum(f.toClip)
	view = view.Upstream(f.sunward.Vec3().Mul(-farPlane))
	r.casters.grain = grain{least: lostTexels * f.shadowTexel}
	r.casters.fill(scene, f.toSun, noClouds, func(i *Instance) bool {
		box := i.Mesh.bounds.Moved(&i.Transform)
		return i.Material.Flutter == 0 && view.Touches(cull.Box{Centre: box.Centre.Sub(f.eye), Half: box.Half})
	})
	r.targets.shadow.Use()
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_CLAMP) // what is nearer the sun than the map reaches still casts
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1.5, 4)
	r.draw(&r.casters, &r.programs.shadow, mgl32.Vec2{})
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Disable(gl.DEPTH_CLAMP)
}

// findVisible queues the instances that are in view and not behind the occluders.
func (r *Renderer) findVisible(scene *Scene) {
	f := &r.frame[0]
	view, toCamera := cull.NewFrustum(f.toClip.Mul4(f.toWorld)), f.toWorld.Transpose()
	inCamera := func(transform mgl32.Mat4) mgl32.Mat4 {
		transform.SetCol(3, transform.Col(3).Sub(f.eye.Vec4(0)))
		return toCamera.Mul4(transform)
	}
	r.screen.Clear(f.lens[0], f.lens[1])
	for _, occluder := range scene.Occluders {
		if transform := inCamera(occluder); view.Touches(cull.Box{Half: mgl32.Vec3{1, 1, 1}}.Moved(&transform)) {
			r.screen.Block(&transform)
		}
	}
	r.visible.grain = grain{spread: lostPixels * 2 * f.lens[1] / float32(r.targets.screen.Height)}
	r.visible.fill(scene, f.toClip, f.cloudTop, func(i *Instance) bool {
		if i.ShadowOnly || len(scene.Occluders) == 0 {
			return !i.ShadowOnly
		}
		transform := inCamera(i.Transform)
		box := i.Mesh.bounds.Moved(&transform)
		return view.Touches(box) && !r.screen.Hides(box)
	})
}

func (r *Renderer) light(scene *Scene) {
	r.findVisible(scene)
	if r.Multisample {
		r.targets.samples.Use()
	} else {
		r.targets.scene.Use()
	}
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	gpu.Bind(shadowUnit, r.targets.shadow.Depth)
	r.draw(&r.visible, &r.programs.lit, mgl32.Vec2{})
	r.cover(&r.programs.sky, 0, 0)
}

// outline marks the highlighted shapes in the stencil buffer, and draws them again around the mark, a
// few pixels off in each direction. That gives an even line whatever the mesh.
func (r *Renderer) outline(scene *Scene) {
	r.highlighted.fill(scene, r.frame[0].toClip, noClouds, func(i *Instance) bool { return i.Highlight && !i.ShadowOnly })
	gl.Enable(gl.STENCIL_TEST)
	gl.DepthMask(false)
	gl.ColorMask(false, false, false, false)
	gl.StencilFunc(gl.ALWAYS, 1, 1)
	gl.StencilOp(gl.KEEP, gl.REPLACE, gl.REPLACE)
	r.draw(&r.highlighted, &r.programs.outline, mgl32.Vec2{})

	gl.ColorMask(true, true, true, true)
	gl.StencilFunc(gl.EQUAL, 0, 1)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.KEEP)
	const directions = 6
	width, height := float32(r.targets.screen.Width), float32(r.targets.screen.Height)
	pixels := max(2, height/240)
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		r.draw(&r.highlighted, &r.programs.outline, mgl32.Vec2{float32(cos) / width, float32(sin) / height}.Mul(2*pixels))
	}
	gl.DepthMask(true)
	gl.Disable(gl.STENCIL_TEST)
}

func (r *Renderer) occlude() {
	r.targets.occlusion.Use()
	gpu.Bind(depthUnit, r.targets.scene.Depth)
	r.cover(&r.programs.occlude, 0, 0)
}

// bloom shrinks what is brighter than white step by step, and blends the steps back together.
func (r *Renderer) bloom() {
	steps := r.targets.bloom
	blur := func(p *program, from, to *gpu.Target) {
		to.Use()
		gpu.Bind(sourceUnit, from.Color)
		r.cover(p, 1/float32(from.Width), 1/float32(from.Height))
	}
	blur(&r.programs.shrink, &r.targets.scene, &steps[0])
	for i := 1; i < len(steps); i++ {
		blur(&r.programs.blur, &steps[i-1], &steps[i])
	}
	gl.Enable(gl.BLEND)
	gl.BlendColor(0, 0, 0, 0.65)
	gl.BlendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	for i := len(steps) - 1; i > 0; i-- {
		blur(&r.programs.blur, &steps[i], &steps[i-1])
	}
	gl.Disable(gl.BLEND)
}

func (r *Renderer) composite() {
	t := &r.targets
	if r.Multisample {
		t.screen.Use()
	} else {
		t.jagged.Use()
	}
	gpu.Bind(sourceUnit, t.scene.Color)
	gpu.Bind(occlusionUnit, t.occlusion.Color)
	gpu.Bind(bloomUnit, t.bloom[0].Color)
	r.cover(&r.programs.composite, 1/float32(t.occlusion.Width), 1/float32(t.occlusion.Height))
	if !r.Multisample {
		t.screen.Use()
		gpu.Bind(sourceUnit, t.jagged.Color)
		r.cover(&r.programs.smooth, 1/float32(t.jagged.Width), 1/float32(t.jagged.Height))
	}
}
