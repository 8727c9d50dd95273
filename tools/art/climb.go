package main

import (
	"fmt"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// climbKit is what a crag is made of.
func climbKit() []Node {
	marker := func(name string) Node {
		return Node{Name: name, Components: fmt.Sprintf(`{%q:{}}`, name)}
	}
	slab := masonry("slab", Block(4, 1.2, 4, 0.04).Paint(stone, trimStones[0]).At(0, -0.6, 0),
		bounds{{-2, -1.2, -2}, {2, 0, 2}})
	slab.Components = `{"slab":{},` + slab.Components[1:]
	statue := prop("statue", Block(0.6, 1.2, 0.6, 0.05).Paint(gilt, gold).At(0, 0.6, 0),
		standing(0.6, 1.2, 0.6).collider("metal"), `"mass":100`)
	statue.Components = `{"gold":{},` + statue.Components[1:]
	pad := prop("portable_pad", Block(1.4, 0.15, 1.4, 0.03).Paint(metal, steel).At(0, 0.075, 0),
		standing(1.4, 0.15, 1.4).collider("metal"), `"mass":50`)
	pad.Children = []Node{{Name: "spring",
		Components: `{"collider":{"size":[1,0.2,1],"offset":[0,0.25,0],"trigger":true},"jump_pad":{}}`}}
	return []Node{
		cragLift(), bucket(), marker("bucket_place"), marker("den"), marker("stash"), marker("find"), slab, statue, pad,
		prop("anvil", Block(0.7, 0.45, 0.4, 0.05).Paint(metal, iron).At(0, 0.225, 0),
			standing(0.7, 0.45, 0.4).collider("metal"), `"mass":50`),
		prop("plank", Block(3, 0.1, 0.5, 0.01).Paint(wood, timbers[0]).At(0, 0.05, 0),
			standing(3, 0.1, 0.5).collider("wood"), `"mass":20`),
		prop("ball_and_chain", Ball(0.35, 0.35, 0.35).Paint(metal, iron).At(0, 0.35, 0),
			`"collider":{"shape":"sphere","radius":0.35,"offset":[0,0.35,0],"material":"metal",`+
				`"rolling_resistance":0.05}`,
			`"mass":90`),
	}
}

func boxes(all []bounds) Shape {
	var parts []Shape
	for _, b := range all {
		size, middle := b[1].Sub(b[0]), Mix(b[0], b[1], 0.5)
		parts = append(parts,
			Box(size[0], size[1], size[2]).Shape().Paint(wood, timbers[0]).At(middle[0], middle[1], middle[2]))
	}
	return Join(parts...)
}

// cragLift has its deck at the origin, and is open toward -Z.
func cragLift() Node {
	const rail = 1.1
	solid := []bounds{{{-2, -0.3, -2}, {2, 0, 2}}, {{-2.1, 0, 1.95}, {2.1, rail, 2.1}},
		{{-2.1, 0, -2}, {-1.95, rail, 2}}, {{1.95, 0, -2}, {2.1, rail, 2}}}
	n := timberwork("crag_lift", boxes(solid), solid...)
	n.Components = `{"crag":{},"body":{"kinematic":true},` + n.Components[1:]
	n.Children = append(n.Children,
		Node{Name: "load", Components: `{"collider":{"size":[4,7,4],"offset":[0,3.5,0],"trigger":true}}`})
	for i, x := range []float64{-0.45, 0.45, -1.35, 1.35} {
		n.Children = append(n.Children,
			Node{Name: fmt.Sprint("spawn", i), Position: Vec{x, 0, -1.3}, Components: `{"spawn_point":{}}`})
	}
	return n
}

// bucket has the middle of its near lip at the origin, and narrows so that what lands in it heaps up.
func bucket() Node {
	const half, depth, taper = 1.8, 1.6, 0.6
	solid := []bounds{{{-half, -depth - 0.4, -2 * half}, {half, -depth, 0}},
		{{-half - 0.15, -depth, -2*half - 0.15}, {half + 0.15, 1.2, -2 * half}},
		{{-half - 0.15, -depth, -2 * half}, {-half, 0.5, 0}}, {{half, -depth, -2 * half}, {half + 0.15, 0.5, 0}}}
	n := timberwork("bucket", boxes(solid), solid...)
	n.Components = `{"body":{"kinematic":true},` + n.Components[1:]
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
