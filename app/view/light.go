//go:build cgo

package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

func (v *View) addSky() {
	settings := v.Frame.Settings()
	direction := settings.Sun.Direction.Unit()
	if direction == (geom.Vec3{}) {
		direction = geom.Up(-1)
	}
	v.scene.Sun = gfx.Sun{Direction: vec(direction), Color: linear(settings.Sun.Color).Mul(settings.Sun.Intensity)}
	v.scene.Ambient = linear(settings.Ambient)
	v.scene.Sky = linear(settings.Sky)
	// What falls has mostly sunk into cloud by the time that it is taken away.
	const cloudDepth = 14
	v.scene.Fog = gfx.Fog{
		Color: linear(settings.Fog.Color), Density: settings.Fog.Density,
		Floor: settings.FallY + cloudDepth + v.CloudsLifted,
	}
}

func (v *View) addLights(sprites *particle.Sprites) {
	for e, light := range presentation.Lights.All(v.Frame) {
		if !v.Frame.Powered(light.When) && v.Filter == nil { // In the editor, every light shines.
			v.Restyle(e).Dark = true
			continue
		}
		phase, pose, scale := present.Phase(e), v.Pose(e), world.Nodes.Get(v.Frame, e).Scale
		waver := 0.6*figure.Sin(11*v.Time+phase) + 0.4*figure.Sin(23.7*v.Time+2.3*phase)
		made := gfx.Light{
			Position:  vec(pose.Apply(light.Offset.Mul(scale))),
			Color:     linear(light.Color).Mul(light.Intensity * (1 + 0.4*light.Flicker*waver)),
			Range:     light.Range,
			Direction: vec(pose.Orientation.Rotate(light.Direction.Mul(scale))),
			Inner:     light.InnerAngle, Outer: light.OuterAngle,
		}
		v.scene.Lights = append(v.scene.Lights, made)
		v.addGlow(sprites, e, particle.Color(made.Color))
		// Indoors, walls throw some of a lamp's light back.
		// Without that, its carrier's shadow would blot out whoever follows.
		if style := v.Style(e); style != nil && style.Carried && presentation.Shades.Len(v.Frame) > 0 {
			made.Color = made.Color.Mul(0.25)
			made.Range /= 2
			made.NoShadow = true
			v.scene.Lights = append(v.scene.Lights, made)
		}
	}
	v.addShades()
}

// putOut takes the flames from the instances since one, and the glow from the rest.
func (v *View) putOut(first int) {
	lit := v.scene.Instances[first:]
	v.scene.Instances = v.scene.Instances[:first]
	for _, instance := range lit {
		if instance.Material.Flutter == 0 {
			instance.Material = v.meshes.Dark(instance.Material)
			v.scene.Instances = append(v.scene.Instances, instance)
		}
	}
}

func (v *View) addShades() {
	v.scene.Shades = v.scene.Shades[:0]
	for e, shade := range presentation.Shades.All(v.Frame) {
		pose := v.Pose(e)
		v.scene.Shades = append(v.scene.Shades, gfx.Shade{
			Position: vec(pose.Position), Orientation: quat(pose.Orientation),
			Size:     vec(shade.Size.Mul(world.Nodes.Get(v.Frame, e).Scale.Abs())),
			Darkness: shade.Darkness, Edge: shade.Edge,
		})
	}
}

func (v *View) addOccluder(e ecs.Entity, node *world.Node) {
	if collider := world.Colliders.Get(v.Frame, e); collider != nil &&
		collider.Shape == world.Box && presentation.Occluders.Has(v.Frame, e) {
		c := collider.Scaled(node.Scale)
		half := geom.Affine{Linear: c.Distortion().Mul(geom.Diagonal(c.Size.Scale(0.5)))}
		v.scene.Occluders = append(v.scene.Occluders, matrix(v.Pose(e).Mul(c.Pose()).Affine().Mul(half)))
	}
}

// linear undoes the sRGB curve.
func linear(color world.Color) (out mgl32.Vec3) {
	for i, c := range color {
		out[i] = c / 12.92
		if c > 0.04045 {
			out[i] = float32(math.Pow(float64((c+0.055)/1.055), 2.4))
		}
	}
	return out
}
