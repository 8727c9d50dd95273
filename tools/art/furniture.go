package main

import . "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model

// furniture is more to throw: what a feast and a cellar leave lying about.
func furniture() []Node {
	d := newRandom(80)
	table := prop("table", d.table(2.4, 0.8, 1.1),
		bounds{{-1.2, 0.7, -0.55}, {1.2, 0.8, 0.55}}.collider("wood"), `"mass":45`)
	for i, name := range []string{"trestle_l", "trestle_r"} {
		x := 1.8*float64(i) - 0.9
		table.Children = append(table.Children, Node{
			Name: name, Components: "{" + bounds{{x - 0.06, 0, -0.45}, {x + 0.06, 0.7, 0.45}}.collider("wood") + "}",
		})
	}
	return []Node{
		table,
		prop("bench", d.table(1.8, 0.45, 0.4), standing(1.8, 0.45, 0.4).collider("wood"), `"mass":14`),
		prop("chest", d.chest(), standing(0.9, 0.62, 0.6).collider("wood"), `"mass":35`),
		prop("urn", urn(), `"collider":{"shape":"hull","rolling_resistance":0.04}`, `"mass":8,"angular_drag":1`),
		prop("tankard", d.tankard(), standing(0.18, 0.24, 0.18).collider("wood"), `"mass":1.5`),
		prop("cheese", cheese(), standing(0.42, 0.16, 0.42).collider("flesh"), `"mass":4`),
		{Name: "pumpkin", Shape: pumpkin(),
			Components: `{"grabbable":{},"attack_multiplier":{"scale":1.9},"body":{"mass":6,"angular_drag":2},` +
				`"collider":{"shape":"sphere","radius":0.25,"offset":[0,0.25,0],"rolling_resistance":0.05,` +
				`"restitution":0.3,"material":"flesh"}}`},
	}
}

// table is boards on two trestles. A low, narrow one is a bench.
func (d random) table(length, height, width float64) Shape {
	boards := int(width/0.3) + 1
	trestle := Box(0.1, height-0.09, width*0.82).Chip(Vec{0, 0.25, 1}, 0.08).Chip(Vec{0, 0.25, -1}, 0.08).
		Bevel(0.012, AllEdges).Shape()
	return Join(
		Repeat(boards, func(i float64) Shape {
			each := width / float64(boards)
			return d.paint(Block(length-d.between(0, 0.05), 0.09, each, 0.012), wood, timbers).
				At(0, height-0.045, (i+0.5)*each-width/2)
		}),
		d.paint(trestle, wood, oldTimbers).At(length*0.375, (height-0.09)/2, 0).Pair(),
		d.paint(Block(length*0.86, 0.1, 0.06, 0.01), wood, oldTimbers).At(0, height*0.55, 0),
	)
}

func (d random) chest() Shape {
	rounded := func(length, grown float64) Shape {
		return Box(length, 0.6+grown, 0.57+grown).Chip(Vec{0, 1, 1}, 0.1).Chip(Vec{0, 1, -1}, 0.1).
			Bevel(0.012, AllEdges).Shape().At(0, 0.31, 0)
	}
	return Join(
		d.paint(rounded(0.87, 0), wood, oldTimbers),
		Join(rounded(0.08, 0.025).At(0.41, 0, 0).Pair(), rounded(0.07, 0.02),
			Block(0.89, 0.04, 0.6, 0.008).At(0, 0.38, 0)).Paint(metal, gold.Mul(0.7)),
		Block(0.14, 0.17, 0.04, 0.012).Paint(metal, iron).At(0, 0.35, -0.3),
	)
}

// urn has a glazed band, which lies within the hull of its foot, shoulder and lip.
func urn() Shape {
	clay := RGB(0xb8683f)
	return Join(
		Lathe(8, Profile{{0, 0}, {0.16, 0}, {0.26, 0.36}}).Paint(skin, clay).Fade(0.36, 0, 0.6),
		Lathe(8, Profile{{0.26, 0.36}, {0.21, 0.46}}).Paint(skin, RGB(0x2f6f78)),
		Lathe(8, Profile{{0.21, 0.46}, {0.1, 0.55}, {0.15, 0.64}, {0.11, 0.635}}).Paint(skin, clay),
		Lathe(8, Profile{{0.11, 0.635}, {0, 0.58}}).Paint(matte, ink),
	).Smooth()
}

func (d random) tankard() Shape {
	hoop := Lathe(8, Profile{{0.085, 0}, {0.095, 0.005}, {0.095, 0.025}, {0.08, 0.03}}).Paint(metal, iron)
	return Join(
		d.paint(Lathe(8, Profile{{0, 0}, {0.088, 0}, {0.08, 0.21}}), wood, timbers),
		hoop.At(0, 0.02, 0), hoop.At(0, 0.15, 0),
		Lathe(8, Profile{{0.08, 0.2}, {0.085, 0.22}, {0.05, 0.24}, {0, 0.24}}).Smooth().Paint(matte, bone),
		Horn(Vec{0.08, 0.17, 0}, Vec{0.22, 0.13, 0}, Vec{0.08, 0.04, 0}, 0.014, 0.014, 0.014, 0.014, 0.014).
			Paint(metal, iron),
	)
}

// cheese is a wheel with a wedge gone.
func cheese() Shape {
	cut := Box(0.225, 0.15, 0.004).Shape().Paint(matte, RGB(0xf6dc86)).At(0.1125, 0.08, 0)
	return Join(
		Sector(10, 25, 335, Profile{{0, 0}, {0.21, 0}, {0.235, 0.04}, {0.235, 0.12}, {0.21, 0.16}, {0, 0.16}}).Smooth().
			Paint(skin, RGB(0xe8a628)),
		cut.Turn(0, -65, 0).Pair(),
	)
}

func pumpkin() Shape {
	rind := Sheet(16, 6, func(column, row int) Vec {
		latitude, radius := 30*float64(row)-90, 0.275-0.03*float64(column%2)
		return Vec{
			radius * Cos(latitude) * Sin(22.5*float64(column)), 0.23 + 0.23*Sin(latitude),
			radius * Cos(latitude) * Cos(22.5*float64(column)),
		}
	})
	return Join(
		rind.Smooth().Paint(skin, RGB(0xe07420)).Fade(0.3, 0, 0.6),
		Horn(Vec{0, 0.44, 0}, Vec{0, 0.52, 0}, Vec{0.05, 0.54, 0}, 0.04, 0.025, 0.02).Paint(matte, moss),
	)
}
