package main

import . "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model

const (
	pillarWidth  = 0.9
	pillarHeight = 4.8
	vaultSpan    = 10 // between the centres of the pillars that carry an arch
)

func columns() []Node {
	d := newRandom(30)
	capital := Join(
		d.paint(Box(1.3, 0.5, 1.3).Chip(Vec{1, -1, 0}, 0.17).Chip(Vec{-1, -1, 0}, 0.17).Chip(Vec{0, -1, 1}, 0.17).
			Chip(Vec{0, -1, -1}, 0.17).
			Bevel(0.03, EdgesOf(up)).Shape(), stone, trimStones).At(0, pillarHeight-0.25, 0),
		d.paint(Block(1, 0.14, 1, 0.03), stone, trimStones).At(0, pillarHeight-0.6, 0),
	)
	shard := func(side, height float64) Shape {
		half := drum(0.9).Cut(Vec{side, 0, 0.3 * side}, 0).Cut(Vec{0.3 * side, 1, 0.4}, height).
			Cut(Vec{-0.5 * side, 1, -0.6}, height+0.1)
		return d.paint(half.Bevel(0.02, AllEdges).Shape(), stone, wallStones).At(0, 2.2, 0)
	}
	stump := Join(shard(1, 0.15), shard(-1, -0.2))
	vault := func(laid int) Shape { return d.voussoirs(laid, 21, vaultSpan/2-0.4, 0.75, 0.85) }
	plinth := standing(1.2, 0.45, 1.2)
	return []Node{
		masonry("pillar", weathered(Join(d.shaft(6), capital)),
			standing(pillarWidth, pillarHeight, pillarWidth), plinth),
		masonry("pillar_broken", weathered(Join(d.shaft(2), stump)), standing(pillarWidth, 2.3, pillarWidth), plinth),
		masonry("pedestal", newRandom(31).pedestal(), standing(0.6, 6, 0.6), plinth),
		decoration("arch", vault(21)),
		decoration("arch_broken", vault(6).At(vaultSpan/2, 0, 0)),
		masonry("rubble", d.rubble(), standing(1.3, 0.55, 0.8)),
		decoration("pebbles", d.pebbles(9, 0.9)),
	}
}

// drum is one stone of a pillar's shaft, square with its corners cut away.
func drum(height float64) Solid {
	return Box(pillarWidth, height, pillarWidth).
		Chip(Vec{1, 0, 1}, 0.13).Chip(Vec{1, 0, -1}, 0.13).Chip(Vec{-1, 0, 1}, 0.13).Chip(Vec{-1, 0, -1}, 0.13).
		Bevel(0.025, EdgesOf(up, down))
}

func (d random) shaft(drums int) Shape {
	const height = 0.63
	return Join(
		d.paint(Block(1.2, 0.45, 1.2, 0.05), stone, trimStones).At(0, 0.21, 0),
		d.paint(Block(1.02, 0.2, 1.02, 0.05), stone, trimStones).At(0, 0.46, 0),
		Repeat(drums, func(i float64) Shape {
			chipped := drum(height).Chip(Vec{d.jitter(1), d.sign(), d.jitter(1)}, 0.07)
			return d.paint(chipped.Shape().Without(down), stone, wallStones).Fade(0.3, -0.3, 0.82).
				Turn(0, d.jitter(2.5), 0).At(0, 0.5+(i+0.5)*height, 0)
		}),
	)
}

// pedestal is 6 m high, and so slender that what stands on it is seen from below.
func (d random) pedestal() Shape {
	return Join(
		weathered(Join(d.shaft(0), Repeat(8, func(i float64) Shape {
			return d.paint(drum(0.66).Shape(), stone, trimStones).Scale(0.86-0.03*i, 1, 0.86-0.03*i).
				At(0, 0.5+(i+0.5)*0.66, 0)
		}))),
		Block(0.62, 0.12, 0.62, 0.025).Paint(metal, gold).At(0, 5.8, 0),
		Block(0.6, 0.16, 0.6, 0.05).Paint(tapestry, crimson).At(0, 5.92, 0),
	)
}

// rock is a box with all its corners knocked off.
func (d random) rock(x, y, z float64) Shape {
	rock := Box(x, y, z)
	for corner := range 8 {
		lean := func(bit int) float64 { return float64(corner>>bit&1*2-1) * d.between(0.3, 1) }
		rock = rock.Chip(Vec{lean(0), lean(1), lean(2)}, min(x, y, z)*d.between(0.15, 0.35))
	}
	return rock.Shape()
}

// pebbles are scattered in a circle, and low enough to walk through.
func (d random) pebbles(count int, radius float64) Shape {
	return Repeat(count, func(float64) Shape {
		size := d.between(0.07, 0.2)
		return d.paint(d.rock(size*1.4, size*0.8, size), stone, wallStones).At(radius*d.between(0.3, 1), size*0.25, 0).
			Turn(0, d.jitter(180), 0)
	})
}

func (d random) rubble() Shape {
	return weathered(Join(
		d.hewn(0.85, 0.55, 0.75, wallStones).Turn(0, 6, 0).At(-0.2, 0.27, 0),
		d.hewn(0.6, 0.3, 0.55, trimStones).Turn(0, -15, -50).At(0.42, 0.27, 0.05),
		d.paint(d.rock(0.4, 0.25, 0.35), stone, wallStones).At(-0.1, 0.1, -0.5),
		d.pebbles(8, 1.2),
	))
}
