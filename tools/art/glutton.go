package main

import (
	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

var (
	plum      = RGB(0x9a48dc)
	lilac     = RGB(0xe0a8f4)
	lipstick  = RGB(0xff6c9c)
	drumstick = RGB(0xffa424)
)

// The glutton's ball when it is empty: its radius, and the height of its middle.
const gluttonRadius, gluttonMiddle = 0.6, 0.95

// glutton is a ball that is split nearly in two by its mouth, on a hen's legs. It has come dressed for dinner.
func glutton() []Node {
	const r = gluttonRadius
	middle := Vec{0, gluttonMiddle, 0}
	stalk := Vec{0.24, 0.56, -0.2}
	nodes := []Node{
		{Name: "belly", Position: middle, Shape: gluttonBelly()},
		feature("lid", middle, Vec{0, 0, r}, Join(
			gluttonLid(), Ball(0.16, 0.165, 0.15).Paint(skin, plum).At(stalk.Elem()).Pair(),
		)),
		feature("tongue", middle, Vec{0, -0.1, 0.1},
			Horn(Vec{0, -0.14, 0.15}, Vec{0, 0.04, -0.2}, Vec{0, -0.03, -0.5}, 0.06, 0.09, 0.1, 0.095, 0.07, 0).
				Scale(2.1, 0.7, 1).Paint(glossy, RGB(0xf04860))),
		feature("eyes", middle, stalk.Add(Vec{-stalk[0], 0, 0}), Join(
			eye(0.135, 0.05, white, glossy).Turn(8, -12, 0).At(stalk[0], stalk[1]+0.01, stalk[2]-0.09),
			eye(0.12, 0.036, white, glossy).Turn(14, -20, 0).At(stalk[0], stalk[1]+0.02, stalk[2]-0.09).Mirror(),
		)),
		feature("dazed_eyes", middle, Vec{}, cross(0.17).At(stalk[0], stalk[1]+0.01, stalk[2]-0.15).Pair()),
	}
	for i, side := range []string{"_l", "_r"} {
		sign, cutlery := float64(2*i-1), []Shape{fork(), spoon()}[i]
		arm := Join(
			Horn(Vec{-0.05, 0, 0}, Vec{0.2, -0.12, 0}, Vec{0.25, 0, -0.14}, 0.055, 0.045, 0.04, 0.04).Paint(skin, plum),
			Ball(0.07, 0.07, 0.07).Paint(skin, lilac).At(0.25, 0, -0.15),
			cutlery.Turn(0, 0, -12).Paint(metal, steel).At(0.25, 0, -0.15),
		)
		nodes = append(nodes,
			Node{Name: "arm" + side, Position: middle.Add(Vec{sign * 0.54, -0.2, -0.05}), Shape: arm.Scale(sign, 1, 1)},
			Node{Name: "leg" + side, Position: Vec{sign * 0.24, 0.5, 0.03}, Shape: Join(
				Limb(0.045, 0.04, 0.44).Paint(skin, drumstick), Limb(0.13, 0.07, 0.12).Paint(skin, plum),
			)},
			Node{Name: "foot" + side, Position: Vec{sign * 0.24, 0.06, 0.03}, Shape: henFoot()},
		)
	}
	return nodes
}

// gluttonJaw is the upper half of the mouth: the palate, a lip and teeth.
func gluttonJaw(teeth int) Shape {
	const r = gluttonRadius
	lip := Profile{{r - 0.07, 0}, {r - 0.01, -0.005}, {r + 0.05, 0.025}, {r + 0.05, 0.08}, {r - 0.02, 0.115}}
	return Join(
		Lathe(18, Profile{{0, 0.4}, {0.6 * r, 0.3}, {r - 0.07, 0}}).Smooth().Paint(matte, RGB(0xc02848)).Fade(0,
			0.35, 0.08),
		Lathe(18, lip).Smooth().Paint(glossy, lipstick).
			Shade(func(p, _, c Vec) Vec { return Mix(c, plum, (p.Z()-0.1)/0.25) }),
		Repeat(teeth, func(i float64) Shape {
			return Horn(Vec{0, 0.03, 0.1 - r}, Vec{0, -0.08, 0.07 - r}, Vec{0, -0.17, 0.11 - r}, 0.07, 0.062, 0.04, 0).
				Turn(0, 27*(i-float64(teeth-1)/2), 0)
		}).Paint(glossy, white),
	)
}

// gluttonLid is about the ball's middle.
func gluttonLid() Shape {
	const r = gluttonRadius
	d := newRandom(42)
	return Join(
		Band(0, 90, r, r, r).Paint(skin, plum),
		gluttonJaw(6),
		Block(0.13, 0.17, 0.04, 0.018).Smooth().Paint(glossy, white).Turn(6, -7, 4).At(0.075, -0.04, -r-0.045).Pair(),
		Ball(0.03, 0.022, 0.02).Paint(matte, gullet).Turn(30, 0, 0).At(0.07, 0.3, -0.515).Pair(),
		Repeat(9, func(i float64) Shape {
			size := d.between(0.06, 0.1)
			return Band(0, 90, size, 0.025, size).At(0, r-0.012, 0).Turn(28+20*float64(int(i)%3), 27*(i-4), 0)
		}).Paint(skin, RGB(0x7ce0c8)),
	)
}

// gluttonBelly is about the ball's middle.
func gluttonBelly() Shape {
	const r, checks = gluttonRadius, 5
	// The napkin hangs by a corner, so its checks are diamonds.
	napkin := Repeat(checks*checks, func(i float64) Shape {
		u, v := float64(int(i)%checks), float64(int(i)/checks)
		if u+v < 2 {
			return nil
		}
		return Sheet(1, 1, func(column, row int) Vec {
			a, b := u+float64(column), v+float64(row)
			yaw, pitch := 10*(a-b), min(-9, 14-7.2*(a+b))
			return Vec{Sin(yaw) * Cos(pitch), Sin(pitch), -Cos(yaw) * Cos(pitch)}.Mul(r + 0.02 + 0.0006*(a+b)*(a+b))
		}).Paint(cloth, []Vec{white, RGB(0xe83838)}[int(i)%2])
	})
	return Join(
		Band(-90, 0, r, r, r).Paint(skin, plum).Stain(Vec{0, -0.5, -0.3}, 0.7, lilac),
		gluttonJaw(7).Scale(1, -1, 1),
		Ball(0.44, 0.34, 0.26).Paint(matte, gullet).At(0, 0, 0.29), // It hides the gap at the hinge.
		napkin,
		Horn(Vec{0, -0.25, 0.5}, Vec{0, -0.3, 0.78}, Vec{0, -0.08, 0.8}, 0.11, 0.08, 0.045, 0).Paint(skin, plum),
	)
}

func henFoot() Shape {
	toe := Horn(Vec{0, 0, 0.02}, Vec{0, 0.02, -0.18}, Vec{0, -0.04, -0.34}, 0.05, 0.06, 0.055, 0.04, 0)
	return Join(toe, toe.Turn(0, 38, 0).Pair(), toe.Scale(1, 1, 0.5).Turn(0, 180, 0)).Paint(skin, drumstick)
}

func cutleryHandle() Shape { return Limb(0.02, 0.028, 0.42).At(0, 0.3, 0) }

func fork() Shape {
	return Join(cutleryHandle(), Block(0.19, 0.06, 0.03, 0.012).At(0, 0.32, 0), Repeat(3, func(i float64) Shape {
		return Spike(Vec{0.07 * (i - 1), 0.33, 0}, Vec{0.08 * (i - 1), 0.58, 0}, 0.026)
	}))
}

func spoon() Shape { return Join(cutleryHandle(), Ball(0.105, 0.14, 0.03).At(0, 0.42, 0)) }
