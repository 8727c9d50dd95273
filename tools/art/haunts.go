package main

import (
	"fmt"
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var soot = RGB(0x2a2434)

// haunts are what lives in a ruin, and what is left of those who did.
func haunts() []Node {
	d := newRandom(80)
	return []Node{
		d.crows(), decoration("bats", d.bats()), decoration("cobweb", cobweb()),
		decoration("bones", d.bones()), decoration("ossuary", d.ossuary()), decoration("bunting", bunting()),
	}
}

// crows wheel about their origin, some 6 m out.
func (d random) crows() Node {
	const seconds, beats = 12, 20
	body := Join(Lathe(4, Profile{{0, -0.3}, {0.075, 0.05}, {0.05, 0.2}, {0, 0.34}}).Turn(-90, 0, 0),
		Lathe(3, Profile{{0.16, 0}, {0, 0}}).At(0, 0, 0.36)).Paint(leaf, soot)
	wing := Sheet(2, 1, func(column, row int) Vec {
		return [2][3]Vec{{{0, 0, 0.12}, {0.32, 0.05, 0.1}, {0.68, 0, 0.14}},
			{{0, 0, -0.12}, {0.32, 0.05, -0.18}, {0.68, 0, 0.08}}}[row][column]
	}).Paint(leaf, soot)
	flock := decoration("crows", nil)
	for i := range 5 {
		start := 38*float64(i) + d.jitter(10)
		place := rounded(Vec{d.between(5, 7.5), d.jitter(1.2), 0})
		flap := func(name string, shape Shape, side float64) Node {
			return Node{Name: fmt.Sprint(name, i), Position: place, Shape: shape,
				Motion: &Motion{Axis: back, Seconds: seconds, Keys: 4 * beats, Angle: func(t float64) float64 {
					// It glides now and then.
					return side * (10 + 42*Sin(360*beats*t+90*float64(i))*min(max(0.6+Sin(720*t+5*start), 0), 1))
				}}}
		}
		flock.Children = append(flock.Children, Node{
			Name: fmt.Sprint("crow", i),
			Motion: &Motion{Axis: up, Seconds: seconds, Keys: 8, Angle: func(t float64) float64 {
				return start + 360*t
			}},
			Children: []Node{
				{Name: fmt.Sprint("body", i), Position: place, Shape: body},
				flap("wing_r", wing, 1), flap("wing_l", wing.Mirror(), -1),
			},
		})
	}
	return flock
}

// bats hang from their origin. In the dark, only their eyes show.
func (d random) bats() Shape {
	bat := Join(
		Lathe(6, Profile{{0, -0.52}, {0.085, -0.47}, {0.075, -0.38}, {0.12, -0.3}, {0.085, -0.12},
			{0.012, -0.05}, {0.012, 0}}).Smooth().Paint(matte, soot.Mul(2.2)),
		Spike(Vec{0.045, -0.48, 0}, Vec{0.1, -0.62, 0}, 0.035).Paint(matte, soot.Mul(2.2)).Pair(),
		Ball(0.02, 0.014, 0.012).Turn(0, 0, -25).Paint(evilEye, ink).At(0.033, -0.44, -0.073).Pair(),
	)
	return Repeat(4, func(i float64) Shape {
		size := d.between(0.85, 1.25)
		return bat.Scale(size, size, size).Turn(0, d.jitter(20), 0).At(0.42*i-0.63+d.jitter(0.08), 0, d.jitter(0.1))
	})
}

// cobweb fills a corner at its origin, and reaches 1.4 m toward +X and down.
func cobweb() Shape {
	const spokes, reach = 5, 1.4
	thread := func(from, to Vec) Shape {
		across := to.Sub(from).Cross(back).Normalize().Mul(0.007)
		return Sheet(1, 1, func(column, row int) Vec {
			return Mix(from, to, float64(row)).Add(across.Mul(float64(2*column - 1)))
		})
	}
	at := func(spoke, share float64) Vec {
		angle := 90 * spoke / (spokes - 1)
		return Vec{Cos(angle), -Sin(angle), 0}.Mul(reach * share * (1 - 0.22*Sin(2*angle)))
	}
	return Join(
		Repeat(spokes, func(i float64) Shape { return thread(Vec{}, at(i, 1)) }),
		Repeat(4*(spokes-1), func(i float64) Shape {
			spoke, share := math.Mod(i, spokes-1), 0.25+0.22*math.Floor(i/(spokes-1))
			slack := at(spoke+0.5, 0.88*share)
			return Join(thread(at(spoke, share), slack), thread(slack, at(spoke+1, share)))
		}),
	).Paint(leaf, RGB(0xe8e8f0))
}

func longBone(length float64) Shape {
	knuckle := Lathe(5, Profile{{0, -0.045}, {0.042, -0.02}, {0.042, 0.02}, {0, 0.045}}).Smooth().
		At(0.026, length/2, 0).Pair()
	return Join(Lathe(5, Profile{{0.024, -length / 2}, {0.024, length / 2}}).Smooth(),
		knuckle, knuckle.Scale(1, -1, 1)).Turn(90, 0, 0).Paint(matte, bone)
}

// bones are the remains of a meal, about 1.5 m across.
func (d random) bones() Shape {
	ribs := Repeat(4, func(i float64) Shape {
		size := 1 - 0.09*(i-1)*(i-1)
		return Horn(Vec{0, 0.02, 0}, Vec{0.34, 0.04, 0}.Mul(size), Vec{0.1, 0.3, 0}.Mul(size),
			0.018, 0.02, 0.018, 0.014, 0).At(0, 0, 0.11*i).Pair()
	}).Paint(matte, bone)
	return Join(ribs, longBone(0.6).At(0, 0.03, 0.2), Repeat(3, func(i float64) Shape {
		return longBone(d.between(0.3, 0.5)).Turn(0, d.jitter(90), 0).At(0.55+0.1*i, 0.035, 0).Turn(0, 115*i, 0)
	}))
}

// ossuary is a shelf of skulls, 2 m long, on a wall's face.
func (d random) ossuary() Shape {
	return Join(
		d.paint(Block(2, 0.12, 0.34, 0.025), stone, trimStones).At(0, -0.06, -0.15),
		d.paint(Box(0.18, 0.3, 0.28).Cut(Vec{0, -1, -1}, 0.04).Shape(), stone, trimStones).At(0.7, -0.27, -0.13).Pair(),
		Repeat(4, func(i float64) Shape {
			return skull().Turn(d.jitter(6), d.jitter(28), d.jitter(9)).At(0.45*i-0.68+d.jitter(0.07), 0, -0.17)
		}),
	)
}

// bunting hangs between two points 9 m apart along X, with its origin midway.
func bunting() Shape {
	const flags = 15
	colors := []Vec{crimson.Mul(1.4), gold, RGB(0x3878c8), bone}
	at := func(t float64) Vec { return Vec{9*t - 4.5, -3.2 * t * (1 - t), 0} }
	return Repeat(flags, func(i float64) Shape {
		from, to := at(i/flags), at((i+1)/flags)
		tip := Mix(from, to, 0.5).Add(Vec{0, -0.52, 0.08 * Sin(130*i)})
		flag := Sheet(1, 1, func(column, row int) Vec {
			return Mix(tip, Mix(from, to, 0.1+0.8*float64(column)), float64(row))
		})
		return Join(flag.Paint(cloth, colors[int(i)%len(colors)]), cord(from, to, 0.014).Paint(cloth, white))
	})
}
