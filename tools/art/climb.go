package main

import (
	"fmt"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// climbKit is what a crag needs, but for its slabs, and what is found on it.
func climbKit() []Node {
	d := newRandom(124)
	marker := func(name string, shape Shape) Node {
		return withComponents(decoration(name, shape), fmt.Sprintf(`%q:{}`, name))
	}
	statue := prop("statue", statueModel(), standing(0.6, 1.2, 0.6).collider("metal"), `"mass":100`)
	springboard := prop("portable_pad",
		Join(d.paint(Block(1.4, 0.14, 1.4, 0.03), wood, oldTimbers).At(0, 0.07, 0),
			pad().Scale(0.68, 1, 0.68).At(0, 0.13, 0)),
		standing(1.4, 0.15, 1.4).collider("metal"), `"mass":50`)
	springboard.Children = []Node{{Name: "spring",
		Components: `{"collider":{"size":[1,0.2,1],"offset":[0,0.25,0],"trigger":true},"jump_pad":{}}`}}
	return []Node{
		d.cragLift(), d.bucket(), springboard,
		marker("bucket_place", d.sill()), marker("den", d.nest()), marker("stash", d.pallet()), marker("find", dais()),
		withComponents(statue, `"gold":{}`),
		prop("anvil", anvilModel(), standing(0.7, 0.45, 0.4).collider("metal"), `"mass":50`),
		prop("plank", d.plankModel(), standing(3, 0.1, 0.5).collider("wood"), `"mass":20`),
		prop("ball_and_chain", ballAndChainModel(),
			`"collider":{"shape":"sphere","radius":0.35,"offset":[0,0.35,0],"material":"metal",`+
				`"rolling_resistance":0.05}`,
			`"mass":90`),
	}
}

// cragLift has its deck at the origin, and is open toward -Z.
func (d random) cragLift() Node {
	const rail = 1.1
	solid := []bounds{{{-2, -0.3, -2}, {2, 0, 2}}, {{-2.1, 0, 1.95}, {2.1, rail, 2.1}},
		{{-2.1, 0, -2}, {-1.95, rail, 2}}, {{1.95, 0, -2}, {2.1, rail, 2}}}
	n := timberwork("crag_lift", d.liftModel(), solid...)
	n = withComponents(n, `"crag":{},"body":{"kinematic":true}`)
	n.Children = append(n.Children,
		Node{Name: "load", Components: `{"collider":{"size":[4,7,4],"offset":[0,3.5,0],"trigger":true}}`})
	for i, x := range []float64{-0.45, 0.45, -1.35, 1.35} {
		n.Children = append(n.Children,
			Node{Name: fmt.Sprint("spawn", i), Position: Vec{x, 0, -1.3}, Components: `{"spawn_point":{}}`})
	}
	return n
}

// bucket has the middle of its near lip at the origin, and narrows so that what lands in it heaps up.
func (d random) bucket() Node {
	const half, depth, taper = 1.8, 1.6, 0.6
	solid := []bounds{{{-half, -depth - 0.4, -2 * half}, {half, -depth, 0}},
		{{-half - 0.15, -depth, -2*half - 0.15}, {half + 0.15, 1.2, -2 * half}},
		{{-half - 0.15, -depth, -2 * half}, {-half, 0.5, 0}}, {{half, -depth, -2 * half}, {half + 0.15, 0.5, 0}}}
	n := timberwork("bucket", d.bucketModel(), solid...)
	n = withComponents(n, `"body":{"kinematic":true}`)
	for i := range 4 {
		turn, out := 90*float64(i), half-taper/2
		n.Children = append(n.Children, Node{
			Name: fmt.Sprint("side", i), Position: Vec{-out * Sin(turn), -depth / 2, -half - out*Cos(turn)},
			Components: fmt.Sprintf(`{"collider":{"shape":"ramp","size":%s,"rotation":[0,%g,0],"friction":0.1,`+
				`"material":"wood"}}`, list(Vec{2 * half, depth, taper}), turn),
		})
		n.Children[len(n.Children)-1].Position = rounded(n.Children[len(n.Children)-1].Position)
	}
	n.Children = append(n.Children,
		Node{
			Name:       "load",
			Components: `{"hoard":{},"collider":{"size":[3.5,3.2,3.4],"offset":[0,0,-1.85],"trigger":true}}`,
		})
	return n
}
