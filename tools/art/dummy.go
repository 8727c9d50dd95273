package main

import . "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model

var burlap = RGB(0xd6b57e)

// dummy is the training dummy: sacks of straw tied to sticks, with a target on each side.
func dummy() figure {
	d := newRandom(5)
	stuffed := func(top, bottom, length float64) Shape {
		return Join(Limb(top, bottom, length).Paint(sacking, d.color([]Vec{burlap})), tie(bottom).At(0, 0.02-length, 0))
	}
	stick := func(radius, length float64) Shape { return d.paint(Limb(radius, radius, length), wood, oldTimbers) }
	return figure{
		hips: Join(
			Ball(0.205, 0.15, 0.165).Paint(sacking, burlap.Mul(0.8)),
			tie(0.165).Scale(1, 1, 0.85).At(0, 0.1, 0),
			d.straws(22, 0.16, 0.09, 0.13).Scale(1, 1, 0.85).At(0, 0.08, 0),
		),
		chest: Join(
			Ball(0.245, 0.25, 0.185).Paint(sacking, burlap).Fade(0, -0.25, 0.75),
			target(0.245, 0.25, 0.185), target(0.245, 0.25, 0.185).Turn(0, 180, 0),
			stick(0.035, 0.54).Turn(0, 0, 90).At(-0.27, 0.11, 0),
		).At(0, 0.19, 0),
		head:     dummyHead(d).At(0, 0.22, 0),
		upperArm: Join(stuffed(0.088, 0.066, 0.19), stick(0.035, 0.25)),
		lowerArm: stuffed(0.062, 0.07, 0.2),
		hand:     d.straws(14, 0.04, 0.06, 0.15),
		upperLeg: Join(stuffed(0.105, 0.085, 0.25), stick(0.045, 0.33)),
		lowerLeg: Join(stuffed(0.078, 0.078, 0.17), d.straws(14, 0.05, 0.06, 0.12).At(0, -0.19, 0), stick(0.04, 0.35)),
		foot:     d.paint(Block(0.26, 0.07, 0.15, 0.014).Turn(0, 90, 0), wood, oldTimbers).At(0, -0.065, -0.04),
	}
}

func dummyHead(d random) Shape {
	thread := RGB(0x3a2618)
	stitch := func(length float64) Shape { return Box(0.011, length, 0.016).Shape().Paint(matte, thread) }
	onFace := func(s Shape, yaw, pitch float64) Shape { return s.At(0, 0, -0.2).Turn(pitch, yaw, 0) }
	button := Join(
		Lathe(12, Profile{{0.05, 0}, {0.05, 0.018}, {0.04, 0.02}, {0.035, 0.012}, {0, 0.012}}).Smooth().Turn(-90, 0, 0).
			Paint(glossy, RGB(0x27405c)),
		Box(0.035, 0.008, 0.036).Shape().Paint(matte, bone), Box(0.008, 0.035, 0.036).Shape().Paint(matte, bone),
	)
	return Join(
		Ball(0.205, 0.205, 0.205).Paint(sacking, burlap.Mul(1.1)),
		Lathe(12, Profile{{0.14, -0.24}, {0.07, -0.19}, {0.1, -0.15}}).Smooth().Paint(sacking, burlap),
		tie(0.08).At(0, -0.195, 0), tie(0.045).At(0, 0.21, 0),
		d.straws(14, 0.025, 0.1, 0.14).Turn(180, 0, 0).At(0, 0.19, 0),
		onFace(button, 23, 8),
		onFace(Join(stitch(0.1).Turn(0, 0, 45), stitch(0.1).Turn(0, 0, -45)).Scale(1.15, 1.15, 1), -23, 8),
		Repeat(7, func(i float64) Shape {
			x := i - 3
			return onFace(Join(stitch(0.036), stitch(0.04).Turn(0, 0, 90)).Turn(0, 0, -10*x), 9.5*x, x*x*1.05-26)
		}),
	)
}

// target is painted on the -Z side of an ellipsoid.
func target(x, y, z float64) Shape {
	const lift = 0.004
	return Repeat(5, func(i float64) Shape {
		return Band(79-11*i, 90-11*i, x+lift, z+lift, y+lift).
			Paint(sacking, []Vec{RGB(0xd8322c), RGB(0xfaf0dc)}[int(i)%2])
	}).Turn(-90, 0, 0)
}

func tie(radius float64) Shape { return Ring(radius, 0.016).Paint(matte, rope) }

// straws stick down and out from a circle.
func (d random) straws(count int, radius, spread, length float64) Shape {
	return Repeat(count, func(i float64) Shape {
		tip := Vec{d.jitter(0.02), -length * d.between(0.7, 1.15), radius + spread*d.between(0.2, 1)}
		return Spike(Vec{0, 0, radius}, tip, 0.017).Paint(matte, d.color([]Vec{straw})).Turn(0, i*360/float64(count), 0)
	})
}
