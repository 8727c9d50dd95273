// Art writes the example's prefab and sound. A model from Blender and a recording would do as well.
package main

import (
	"errors"
	"log"
	"math"
	"os"

	"tumbledown/assets/wav"
	"tumbledown/tools/art/sculpt"
)

func main() {
	model, err := ring().GLB()
	if err == nil {
		err = errors.Join(
			os.WriteFile("prefabs/ring.glb", model, 0o644),
			os.WriteFile("sounds/hook_catch.wav", clank(), 0o644),
		)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// ring hangs from a floating crystal.
func ring() sculpt.Node {
	gilt := &sculpt.Material{Name: "gilt", Roughness: 0.3, Metallic: 0.5, Glow: sculpt.Vec{0.26, 0.1, 0.006}}
	magic := &sculpt.Material{Name: "magic", Roughness: 1, Glow: sculpt.Vec{0.1, 1.7, 2.2}}
	gold := sculpt.RGB(0xeab345)
	return sculpt.Node{
		Name: "ring", Components: `{"collider":null,"ring":{}}`,
		Shape: sculpt.Join(
			sculpt.Ring(0.4, 0.07).Turn(90, 0, 0).Paint(gilt, gold).At(0, 0.33, 0),
			sculpt.Lathe(6, sculpt.Profile{{0, 0.68}, {0.1, 0.75}, {0.3, 1.15}, {0, 1.15}}).Paint(gilt, gold),
			sculpt.Lathe(6, sculpt.Profile{{0.25, 1.15}, {0.38, 1.5}, {0, 2.4}}).Paint(magic, sculpt.RGB(0x1c1418)),
		),
	}
}

// clank is iron on brass: partials that are no multiples of each other, of which the high ones die first.
func clank() []byte {
	const rate = 24000
	samples := make([]float32, rate/2)
	for i := range samples {
		t := float64(i) / rate
		for n, hertz := range []float64{620, 1490, 2370, 3910} {
			samples[i] += float32(0.22 * math.Sin(2*math.Pi*hertz*t) * math.Exp(-t*float64(12+8*n)))
		}
	}
	return wav.AppendSamples(wav.Header(rate, 1, uint32(2*len(samples))), samples)
}
