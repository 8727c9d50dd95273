//go:build cgo

package gfx

import (
	"hash/maphash"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

// The lamps' shadow map has a row for each lamp, of the six faces of a cube around it: +X, -X, +Y, -Y, +Z, -Z.
const (
	maxShadowed = 8
	faces       = 6
	lampNear    = 0.25 // metres
	lampSpread  = 1.03 // the tangent of half a face's width: over 1, so that a filter need not cross its edge
)

// lampShadows is the lamps that cast shadows. A face is drawn again only when it is in view and what it
// shows has changed. All but the first two lamps take turns at that, one frame in three.
type lampShadows struct {
	rows    [maxShadowed]shadowRow
	casters []shadowCaster
	turn    int // counts frames
}

type shadowRow struct {
	position mgl32.Vec3 // of the last lamp that had it
	lamp     int        // of the frame's, from 1; 0 if the row is free
}

// A shadowCaster is a drawable's shadow on one face.
type shadowCaster struct {
	drawable  *drawable
	face      uint32
	tolerance float32 // metres across the detail that does not show there
}

// pickShadowed gives the rows to the first lights that want one. A light that has kept still keeps its row.
func (r *Renderer) pickShadowed() {
	f, rows := &r.frame[0], r.lampShadows.rows[:r.targets.shadowed]
	f.lampTile = mgl32.Vec2{1.0 / faces, 1 / float32(len(rows))}
	f.lampTexel = 2 * lampSpread / float32(r.targets.lampSide)
	picked, leftOut := make([]int, 0, maxShadowed), float32(0)
	for i, light := range r.lights {
		switch {
		case light.NoShadow || light.Range <= lampNear:
		case len(picked) < len(rows):
			picked = append(picked, i)
		default:
			leftOut = max(leftOut, light.priority)
		}
	}
	for row := range rows {
		rows[row].lamp = 0
	}
	give := func(row, lamp int) {
		light := r.lights[lamp]
		rows[row] = shadowRow{light.Position, lamp + 1}
		f.lamp[lamp].shadowRow = float32(row)
		f.lamp[lamp].shadow = fade(light.priority, leftOut)
		f.lamp[lamp].depthScale = light.Range / (light.Range - lampNear)
	}
	moved := make([]int, 0, maxShadowed)
	for _, lamp := range picked {
		if row := slices.Index(rows, shadowRow{position: r.lights[lamp].Position}); row >= 0 {
			give(row, lamp)
		} else {
			moved = append(moved, lamp)
		}
	}
	for _, lamp := range moved {
		row := slices.IndexFunc(rows, func(row shadowRow) bool { return row.lamp == 0 })
		r.targets.faces[row] = [faces]uint64{}
		give(row, lamp)
	}
}

// castLampShadows draws every face that has changed at once:
// the vertex shader moves each drawable to its face, and clips it there.
func (r *Renderer) castLampShadows() {
	r.targets.lampShadow.Use()
	gl.Enable(gl.SCISSOR_TEST)
	r.lampShadows.turn++
	for row, owner := range r.lampShadows.rows[:r.targets.shadowed] {
		if owner.lamp != 0 {
			r.refreshRow(row, owner.lamp-1)
		}
	}
	gl.Disable(gl.SCISSOR_TEST)
	for plane := range uint32(4) {
		gl.Enable(gl.CLIP_DISTANCE0 + plane)
	}
	r.rehearseShadows()
	r.draw(&r.casters, lampShadowPass)
	for plane := range uint32(4) {
		gl.Disable(gl.CLIP_DISTANCE0 + plane)
	}
}

// refreshRow clears the faces of a lamp that have changed, and queues what falls on them.
func (r *Renderer) refreshRow(row, lamp int) {
	light, side := r.lights[lamp].Light, r.targets.lampSide
	place := &r.frame[0].lamp[lamp].place
	view := cull.NewFrustum(r.frame[0].toClip)
	shown := &r.targets.faces[row]
	var due [faces]bool
	for face := range due {
		due[face] = (lamp < 2 || (r.lampShadows.turn+row)%3 == 0 || shown[face] == 0) &&
			view.Intersects(faceBox(*place, light.Range, face))
	}
	if due == [faces]bool{} {
		return
	}
	shows := r.findCasters(light, place)
	for face := range int32(faces) {
		if !due[face] {
			shows[face] = shown[face]
		} else if shows[face] != shown[face] {
			gl.Scissor(face*side, int32(row)*side, side, side)
			gl.Clear(gl.DEPTH_BUFFER_BIT)
		}
	}
	for _, caster := range r.lampShadows.casters {
		if t := caster.drawable; shows[caster.face] != shown[caster.face] {
			p := t.instanceData(light.Position)
			p.lamps = uint32(lamp)
			p.mark = caster.face
			r.addCaster(t, caster.tolerance, &p)
		}
	}
	*shown = shows
}

// faceBox returns a box around all that one face of a lamp reaches.
func faceBox(place mgl32.Vec3, reach float32, face int) cull.Box {
	const across = 0.73 // the sine of half the face's width
	box := cull.Box{Centre: place, Half: mgl32.Vec3{across, across, across}.Mul(reach)}
	box.Centre[face/2] += float32(1-face%2*2) * reach / 2
	box.Half[face/2] = reach / 2
	return box
}

var hashSeed = maphash.MakeSeed()

// findCasters lists the shadows of a light, and returns a hash of what each face shows.
func (r *Renderer) findCasters(light *Light, place *mgl32.Vec3) (shows [faces]uint64) {
	for face := range shows {
		shows[face] = maphash.Comparable(hashSeed, light.Position.Vec4(light.Range))
	}
	casters := r.lampShadows.casters[:0]
	for i := range r.drawables {
		t := &r.drawables[i]
		if !t.box.IsWithin(place, light.Range) || !t.casts() || t.Material.glows() {
			continue
		}
		hash, box := r.hash(t), cull.Box{Centre: t.box.Centre.Sub(*place), Half: t.box.Half}
		tolerance := r.targets.texelTolerance * r.frame[0].lampTexel * box.Distance()
		for face := range uint32(faces) {
			if box.OverlapsCubeFace(int(face), lampSpread) {
				casters = append(casters, shadowCaster{t, face, tolerance})
				shows[face] += hash
			}
		}
	}
	r.lampShadows.casters = casters
	return shows
}

// hash changes whenever a drawable's shadow may.
func (r *Renderer) hash(t *drawable) uint64 {
	type shape struct {
		mesh      *Mesh
		material  *Material
		transform mgl32.Mat4
	}
	hash := maphash.Comparable(hashSeed, shape{t.Mesh, t.Material, t.Transform})
	if rig := t.Mesh.rig; rig != nil {
		for _, row := range r.poses.rows[t.pose:][:int(t.morphs)+3*len(rig.joints)] {
			hash = 31*hash + maphash.Comparable(hashSeed, row)
		}
	}
	return hash
}
