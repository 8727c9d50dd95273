package assets

import (
	"cmp"
	"math"
	"regexp"
	"strconv"

	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Blender gives a lamp's power in watts and a sun's in watts per square metre. Its exporter spreads a lamp's over the
// whole sphere, a spot's too, and in its Standard mode multiplies both by this.
const lumensPerWatt = 683

// exposure is how a file's intensities become the game's.
type exposure struct {
	unit          float32 // what shows a surface in its own colour, as a light of 1 does
	brightestLamp float32
}

var (
	photometric = exposure{lumensPerWatt * geom.Pi, 1000}
	// These are in no known unit, so the brightest are dimmed to what shows.
	unitless = exposure{geom.Pi, 40}
)

const brightestSun = 4

// oldBlender matches the exporters before 3.4, which had no Standard mode.
var oldBlender = regexp.MustCompile(`^Khronos glTF Blender I/O v([0-2]|3\.[0-3])\.`)

// exposureOf tells the mode of an export, which the file does not record. People type short numbers,
// so each light votes for the mode in which its own is shortest. Failing that, only lumens run so high.
func exposureOf(m *gltf.Model) exposure {
	votes, high := 0, false
	for _, node := range m.Nodes {
		if node.Light == nil {
			continue
		}
		value := float64(node.Light.Intensity)
		spread := 4 * math.Pi
		highest := 500.0 // about 10 W in Standard
		if node.Light.Type == gltf.Directional {
			spread = 1
			highest = 50
		}
		plain := min(digits(value), digits(value*spread))
		standard := min(digits(value/lumensPerWatt), digits(value*spread/lumensPerWatt))
		votes += cmp.Compare(plain, standard)
		high = high || value > highest
	}
	if oldBlender.MatchString(m.Generator) || votes < 0 || votes == 0 && !high {
		return unitless
	}
	return photometric
}

// digits returns how many significant digits a number has, short of a float32's rounding, and at most 4.
func digits(number float64) (count int) {
	number = float64(number) // This keeps a product from fusing with the difference below.
	for count = 1; count < 4; count++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', count-1, 64), 64)
		if math.Abs(rounded-number) <= 3e-7*number {
			break
		}
	}
	return count
}

func (e exposure) sun(light *gltf.Light, place geom.Affine) *world.Sun {
	return &world.Sun{
		Direction: place.Linear.Z.Scale(-1).Unit(), Color: sRGB(light.Color),
		Intensity: geom.Min(light.Intensity/e.unit, brightestSun),
	}
}

func (e exposure) lamp(light *gltf.Light) *impliedLight {
	const faintest = 0.02 // where a lamp ends, unless its range is less
	lamp := &impliedLight{
		Color: sRGB(light.Color), Intensity: geom.Min(light.Intensity/e.unit, e.brightestLamp),
		InnerAngle: geom.Min(light.Inner/geom.Degree, 180), OuterAngle: geom.Min(light.Outer/geom.Degree, 180),
	}
	lamp.Range = geom.Sqrt(lamp.Intensity / faintest)
	if light.Range > 0 {
		lamp.Range = geom.Min(lamp.Range, light.Range)
	}
	lamp.Range = geom.Max(lamp.Range, 0.001)
	if light.Type == gltf.Spot {
		lamp.Direction[2] = -1
	}
	return lamp
}

// sRGB finds the curve's power of 5/12 by square roots, which are the same on every CPU.
func sRGB(linear [3]float32) (color world.Color) {
	for i, x := range linear {
		x = geom.Clamp(x, 0, 1)
		color[i] = 12.92 * x
		if x > 0.0031308 {
			power := x
			for range 12 { // It closes in on the cube root, for which power⁴ = x·power; 5/12 is 5/4 of a third.
				power = geom.Sqrt(geom.Sqrt(x * power))
			}
			color[i] = geom.Min(geom.Lerp(-0.055, 1, power*geom.Sqrt(geom.Sqrt(power))), 1)
		}
	}
	return color
}
