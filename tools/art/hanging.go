package main

import (
	"fmt"
	"strings"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

const (
	bridgeSpan  = 10.0
	planks      = 16
	plankPitch  = bridgeSpan / planks
	deckEdge    = 0.9 // from the middle of a plank to its ropes
	railEdge    = 0.98
	railHeight  = 0.95
	springEdge  = 0.5 // and to its springs, which are nearer so that it rolls underfoot
	postEdge    = 1.05
	chainLength = 4.0 // from the mount to the middle of the ball
	ballRadius  = 0.6
)

// hanging things are bodies and joints alone, with no code of their own.
func hanging() []Node {
	d := newRandom(62)
	return []Node{
		d.bridge(), wreckingBall(),
		timberwork("crane", d.crane(), standing(0.5, 6.2, 0.5), bounds{{-0.2, 5.4, -5.5}, {0.2, 5.8, 0}}),
		timberwork("jetty", d.jetty(), bounds{{-0.7, -0.3, -6}, {0.7, 0, 0}}),
	}
}

// lashing returns the two springs from one edge of a plank, toward +Z, to the same height on something else.
// They are shorter than their gap, and that tension is what keeps the deck from hanging in a deep loop.
func lashing(side float64, to func(x float64) (name string, anchor Vec)) string {
	const inset, length = 0.2, 0.14
	var springs []string
	for _, x := range []float64{-springEdge, springEdge} {
		name, anchor := to(x)
		springs = append(springs,
			fmt.Sprintf(`{"type":"spring","to":%q,"anchor":%s,"to_anchor":%s,"length":%g,"frequency":15,"damping":1}`,
				name, list(Vec{x, 0, side * inset}), list(anchor), length))
	}
	return strings.Join(springs, ",")
}

func (d random) bridge() Node {
	const gap = plankPitch - 0.4 // between the ends of a spring
	n := Node{Name: "rope_bridge", Components: `{"collider":null}`}
	// post returns where an end plank is tied, in the space of a post at one end.
	post := func(end string, side float64) func(float64) (string, Vec) {
		return func(x float64) (string, Vec) {
			if x < 0 {
				return end + "_l", Vec{x + postEdge, 0, side * (gap - plankPitch/2)}
			}
			return end + "_r", Vec{x - postEdge, 0, side * (gap - plankPitch/2)}
		}
	}
	looks, pole := []Shape{d.plank(), d.plank(), d.plank(), d.plank()}, d.post()
	for i := range planks {
		joints := lashing(1, post("near", 1))
		if i > 0 {
			joints = lashing(1, func(x float64) (string, Vec) { return fmt.Sprint("plank", i-1), Vec{x, 0, -0.2} })
		}
		if i == planks-1 {
			joints += "," + lashing(-1, post("far", -1))
		}
		n.Children = append(n.Children, Node{
			Name: fmt.Sprint("plank", i), Position: Vec{0, 0, -(float64(i) + 0.5) * plankPitch},
			Shape: looks[(i+i/5)%len(looks)],
			Children: append(
				knots("_l", i, Vec{-deckEdge, 0.015, 0}, Vec{-railEdge, railHeight, 0}),
				knots("_r", i, Vec{deckEdge, 0.015, 0}, Vec{railEdge, railHeight, 0})...),
			Components: fmt.Sprintf(`{%s,"body":{"mass":15,"inertia_box":[2.6,1.2,1.2],`+
				`"linear_drag":1.5,"angular_drag":3},"joints":[%s]}`,
				bounds{{-0.95, -0.1, -0.28}, {0.95, 0, 0.28}}.collider("wood"), joints),
		})
	}
	for i, name := range []string{"near_l", "near_r", "far_l", "far_r"} {
		place := Vec{postEdge * float64(i%2*2-1), 0, []float64{0.2, -bridgeSpan - 0.2}[i/2]}
		n.Children = append(n.Children, Node{
			Name: name, Position: place, Shape: pole, Components: "{" + standing(0.3, 1.4, 0.3).collider("wood") + "}",
			Children: knots(name[len(name)-2:], planks+i, Vec{0, 0.08, 0}, Vec{0, 1.15, 0}),
		})
	}
	n.Children = append(n.Children, Node{
		Name:       "zone",
		Components: `{"collider":{"shape":"box","size":[3,4,10],"offset":[0,0,-5],"trigger":true},"sleep_zone":{}}`,
	})
	return n
}

func cord(from, to Vec, radius float64) Shape {
	return Horn(from, Mix(from, to, 0.5), to, radius, radius).Paint(matte, rope)
}

// knots are the two on one side of a plank or a post. The game draws ropes between those of the same name.
func knots(side string, number int, foot, hand Vec) []Node {
	knot := Lathe(6, Profile{{0, -0.06}, {0.056, -0.035}, {0.056, 0.035}, {0, 0.06}}).Smooth().Turn(90, 0, 0).
		Paint(matte, rope)
	return []Node{
		{Name: fmt.Sprint("knot_foot", side, ".", number), Position: foot, Shape: knot},
		{Name: fmt.Sprint("knot_hand", side, ".", number), Position: hand, Shape: knot},
	}
}

func (d random) plank() Shape {
	return Join(
		Repeat(2, func(i float64) Shape {
			return d.paint(Block(d.between(1.9, 2.1), 0.08, 0.275, 0.012), wood, timbers).Turn(0, d.jitter(1.6), 0).
				At(d.jitter(0.05), -0.04, 0.3*i-0.15)
		}),
		Horn(Vec{deckEdge, 0, 0}, Vec{railEdge + 0.02, railHeight / 2, 0}, Vec{railEdge, railHeight, 0},
			0.016, 0.016, 0.016).Paint(wood, rope).Pair(),
	)
}

func (d random) post() Shape {
	return Join(
		d.paint(Lathe(8, Profile{{0.17, -0.1}, {0.15, 1.36}, {0.1, 1.44}, {0, 1.45}}), wood, oldTimbers),
		Repeat(4, func(i float64) Shape {
			return Ring(0.165, 0.035).Paint(wood, rope).At(0, []float64{0.04, 0.11, 1.11, 1.18}[int(i)], 0)
		}),
	)
}

// wreckingBall has links that are heavy for their size, since a solver holds a chain badly under a far heavier load.
func wreckingBall() Node {
	const links, pitch = 5, (chainLength - ballRadius) / 5
	joint := func(to string, rise float64) string {
		return fmt.Sprintf(`"joints":[{"type":"character","to":%q,"anchor":[0,%.4g,0],"friction":2}]`, to, rise)
	}
	oval := Ring(0.085, 0.034).Turn(90, 0, 0).Scale(1, 1.3, 1)
	chain := Repeat(4, func(i float64) Shape { return oval.Turn(0, 90*i, 0).At(0, (i-1.5)*pitch/4, 0) }).
		Paint(metal, iron)
	n := Node{
		Name:       "wrecking_ball",
		Components: "{" + bounds{{-0.25, 0.05, -0.25}, {0.25, 0.2, 0.25}}.collider("metal") + "}",
		Shape: Join(Block(0.5, 0.12, 0.5, 0.03).At(0, 0.14, 0), Ring(0.1, 0.04).Turn(90, 0, 0).At(0, 0.06, 0)).
			Paint(metal, iron),
	}
	above := n.Name
	for i := range links {
		n.Children = append(n.Children, Node{
			Name: fmt.Sprint("link", i), Position: Vec{0, -(float64(i) + 0.5) * pitch, 0}, Shape: chain,
			Components: `{"collider":{"shape":"capsule","radius":0.09,"height":0.62,"material":"metal"},` +
				`"body":{"mass":12,"inertia_box":[0.8,1.2,0.8],"linear_drag":0.25,"angular_drag":2},` +
				joint(above, pitch/2) + `}`,
		})
		above = n.Children[i].Name
	}
	stud := Spike(Vec{0, 0, ballRadius - 0.04}, Vec{0, 0, ballRadius + 0.16}, 0.1).Paint(metal, steel)
	ball := Join(
		Ball(ballRadius, ballRadius, ballRadius).Paint(metal, iron.Mul(0.8)),
		Band(-8, 8, ballRadius+0.02, ballRadius+0.02, ballRadius+0.02).Paint(metal, crimson),
		stud.Around(8), stud.Turn(42, 22, 0).Around(5), stud.Turn(-42, 22, 0).Around(5),
		Lathe(8, Profile{{0.22, 0.54}, {0.18, 0.63}, {0, 0.65}}).Paint(metal, gold.Mul(0.7)),
	)
	// A kick gives so heavy a ball 5 m/s. The multiplier takes that past the 8 m/s that knock someone down.
	n.Children = append(n.Children,
		Node{Name: "ball", Position: Vec{0, -chainLength, 0}, Shape: ball, Components: fmt.Sprintf(
			`{"collider":{"shape":"sphere","radius":%g,"material":"metal"},`+
				`"body":{"mass":160,"linear_drag":0.25,"angular_drag":1},`+
				`"attack_multiplier":{"scale":2.5},%s}`, ballRadius, joint(above, ballRadius))})
	return n
}

// spar is a squared timber between two points of the plane x = 0.
func (d random) spar(fromY, fromZ, toY, toZ, width float64) Shape {
	way := Vec{0, toY - fromY, toZ - fromZ}
	return d.paint(Block(way.Len(), width, width, 0.025), wood, oldTimbers).Turn(0, 90, Atan(way.Y(), -way.Z())).
		At(0, (fromY+toY)/2, (fromZ+toZ)/2)
}

// crane holds a wrecking ball whose mount is at (0, 5.2, -5).
func (d random) crane() Shape {
	collar := func(y, z float64) Shape { return Block(0.54, 0.5, 0.14, 0.015).Paint(metal, iron).At(0, y, z) }
	return Join(
		d.paint(Block(0.8, 0.5, 0.8, 0.05), stone, trimStones).At(0, 0.24, 0),
		d.spar(0, 0, 7.2, 0, 0.48), d.spar(5.6, 1, 5.6, -5.5, 0.4), d.spar(3.6, 0, 5.6, -2.2, 0.28),
		collar(5.6, -5), collar(5.6, -2.2), collar(0, 0).Turn(90, 0, 0).Scale(1, 1, 1.08).At(0, 3.5, 0),
		cord(Vec{0, 7, 0}, Vec{0, 5.8, -5}, 0.035), cord(Vec{0, 7, 0}, Vec{0, 5.8, 0.9}, 0.035),
	)
}

// jetty reaches 6 m toward -Z. It is too narrow for a safe spot, so nobody comes back in a ball's way.
func (d random) jetty() Shape {
	return Join(
		Repeat(15, func(i float64) Shape {
			return d.paint(Block(d.between(1.4, 1.52), 0.08, 0.385, 0.012), wood, timbers).
				At(d.jitter(0.03), -0.04, -0.2-0.4*i)
		}),
		Join(d.spar(-0.2, 0.3, -0.2, -5.9, 0.24), d.spar(-3.4, 1.6, -0.25, -4.2, 0.22)).At(0.5, 0, 0).Pair(),
	)
}
