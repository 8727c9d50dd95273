package main

import (
	"math"
	"math/rand/v2"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	stone    = &Material{Name: "stone", Roughness: 0.8, Texture: "stone", Tile: 2.6}
	bedrock  = &Material{Name: "bedrock", Roughness: 0.9, Texture: "stone", Tile: 17}
	wood     = &Material{Name: "wood", Roughness: 0.7, Texture: "wood", Tile: 0.9}
	sacking  = &Material{Name: "sacking", Roughness: 1, Texture: "weave", Tile: 0.3}
	cloth    = &Material{Name: "cloth", Roughness: 1, DoubleSided: true}
	tapestry = &Material{Name: "tapestry", Roughness: 1, Texture: "weave", Tile: 0.5, DoubleSided: true}
	leaf     = &Material{Name: "leaf", Roughness: 0.8, DoubleSided: true}
	metal    = &Material{Name: "metal", Roughness: 0.38, Metallic: 0.6}
	matte    = &Material{Name: "matte", Roughness: 0.9}
	skin     = &Material{Name: "skin", Roughness: 0.55}
	glossy   = &Material{Name: "glossy", Roughness: 0.25}
	tint     = &Material{Name: "tint", Roughness: 0.85} // the game multiplies it by a player's colour

	flame     = &Material{Name: "flame", Roughness: 1, Glow: Vec{2.6, 0.3, 0.02}}
	flameCore = &Material{Name: "flame_core", Roughness: 1, Glow: Vec{4, 1.3, 0.1}}
	lamplight = &Material{Name: "lamplight", Roughness: 1, Glow: Vec{5, 2.2, 0.45}}
	gilt      = &Material{Name: "gilt", Roughness: 0.3, Metallic: 0.5, Glow: Vec{0.26, 0.1, 0.006}}
	honed     = &Material{Name: "honed", Roughness: 0.25, Glow: Vec{0.16, 0.17, 0.2}}
	ruby      = &Material{Name: "ruby", Roughness: 0.2, Glow: Vec{1.6, 0.05, 0.08}}
	magic     = &Material{Name: "magic", Roughness: 1, Glow: Vec{0.1, 1.7, 2.2}}
	foxfire   = &Material{Name: "foxfire", Roughness: 0.6, Glow: Vec{0.02, 0.3, 0.26}}
	bulbGlass = &Material{Name: "bulb_glass", Roughness: 0.3, Glow: Vec{2.6, 1.7, 0.55}}
	evilEye   = &Material{Name: "evil_eye", Roughness: 0.3, Glow: Vec{0.8, 0.55, 0.08}}
)

var (
	wallStones  = []Vec{RGB(0x9c978f), RGB(0x8b8d92), RGB(0xa59a88), RGB(0x7c828c), RGB(0x968c82)}
	floorStones = []Vec{RGB(0x99958f), RGB(0x8a8c94), RGB(0xa39a8b), RGB(0x7f828c), RGB(0x968d84)}
	trimStones  = []Vec{RGB(0xb9ad98), RGB(0xada492), RGB(0xbfb094)}
	timbers     = []Vec{RGB(0xb07f4c), RGB(0xa07044), RGB(0xb98b58)}
	oldTimbers  = []Vec{RGB(0x85552f), RGB(0x774a2b), RGB(0x8f5f36)}
	greens      = []Vec{RGB(0x5f9138), RGB(0x7aa63e), RGB(0x477a38), RGB(0x93b048)}

	moss    = RGB(0x62803c)
	dust    = RGB(0x6a5452)
	iron    = RGB(0x585d6b)
	steel   = RGB(0xc2c8d2)
	gold    = RGB(0xeab345)
	crimson = RGB(0xa02c3a)
	leather = RGB(0x70452a)
	bone    = RGB(0xe4d6b4)
	straw   = RGB(0xf0c850)
	rope    = RGB(0xa07c4c)
	white   = RGB(0xffffff)
	ink     = RGB(0x1c1418)
)

var up, down, front, back = Vec{0, 1, 0}, Vec{0, -1, 0}, Vec{0, 0, -1}, Vec{0, 0, 1}

// random is the seeded source of all that looks irregular.
type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0))} }

func (d random) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d random) jitter(most float64) float64 { return d.between(-most, most) }

func (d random) chance(p float64) bool { return d.Float64() < p }

func (d random) sign() float64 { return math.Copysign(1, d.jitter(1)) }

func (d random) color(choices []Vec) Vec {
	return choices[d.IntN(len(choices))].Mul(d.between(0.88, 1.1))
}

// paint gives a shape one of the colours, and a part of the texture of its own.
func (d random) paint(s Shape, m *Material, choices []Vec) Shape {
	return s.Paint(m, d.color(choices)).Slide(d.jitter(m.Tile), d.jitter(m.Tile))
}
