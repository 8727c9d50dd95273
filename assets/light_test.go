package assets_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"tumbledown/sim/presentation"
)

// Blender 3.4.1's Cycles renders white as 1.011 at 5 m from a point or spot of 1,000 W, which is an intensity of 25.3.
// The intensities here are what its exporter writes.
func TestALightFromBlenderIsAsBrightAsItWasThere(t *testing.T) {
	const standard = 683 / (4 * math.Pi)
	for _, c := range []struct {
		what, version string
		lamp, sun     float64 // in the file; 0 for none
		wantLamp      float32
		wantSun       float32
	}{
		{"the starting scene's lamp", "3.4.50", 54351.41306588226, 0, 25.33, 0},
		{"a new lamp of 10 W", "4.2.57", 543.5141306588226, 0, 0.2533, 0},
		{"a candle of 1.5 W", "4.2.57", 1.5 * standard, 0, 0.038, 0},
		{"a floodlight of 5 kW", "4.2.57", 5000 * standard, 0, 126.65, 0},
		{"a power that was dragged", "4.2.57", 1234.567 * standard, 0, 31.27, 0},
		{"a sun of 3", "3.4.50", 0, 2049, 0, 0.955},
		{"a sun of 1, and a weak lamp that was dragged", "3.4.50", 2.3456 * standard, 683, 0.0594, 0.318},
		{"daylight", "4.2.57", 0, 146.4 * 683, 0, 4},

		{"Unitless", "3.4.50", 79.57747154594767, 3, 25.33, 0.955},
		{"Unitless, of 10 kW", "3.4.50", 795.7747154594767, 0, 40, 0},
		{"Unitless, dragged", "3.4.50", 98.24372, 0, 31.27, 0},
		{"Raw", "3.4.50", 1000, 3, 40, 0.955},
		{"Raw, of 10 W", "3.4.50", 10, 0, 3.183, 0},
		{"Raw, of 5 kW", "3.4.50", 5000, 0, 40, 0},
		{"before there were modes", "3.3.27", 1234.567, 0, 40, 0},
	} {
		for _, kind := range []string{"point", "spot"} {
			var nodes []string
			for i, intensity := range []float64{c.lamp, c.sun} {
				if intensity > 0 {
					nodes = append(nodes, fmt.Sprintf(`{"extensions": {"KHR_lights_punctual": {"light": %d}}}`, i))
				}
			}
			g := withModel(t, fmt.Sprintf(`"asset": {"version": "2.0", "generator": "Khronos glTF Blender I/O v%s"},
				"nodes": [%s],
				"extensions": {"KHR_lights_punctual": {"lights": [
				{"type": %q, "intensity": %v}, {"type": "directional", "intensity": %v}]}}`,
				c.version, strings.Join(nodes, ","), kind, c.lamp, c.sun))
			var lamp float32
			for _, light := range presentation.Lights.All(g.Frame()) {
				lamp = light.Intensity
			}
			g.WantNear(c.what+": the "+kind, lamp, c.wantLamp, 0.002*c.wantLamp)
			if c.sun > 0 {
				g.WantNear(c.what+": the sun", g.Frame().Settings().Sun.Intensity, c.wantSun, 0.002*c.wantSun)
			}
		}
	}
}
