package main

import (
	"fmt"
	"math"

	. "tumbledown/tools/art/sculpt" //nolint:revive,staticcheck // the vocabulary of every model
)

// rounded is to a tenth of a millimetre, which hides the last bits in which CPUs differ.
func rounded(v Vec) Vec {
	round := func(x float64) float64 { return float64(int(math.Round(x*1e4))) / 1e4 }
	return Vec{round(v[0]), round(v[1]), round(v[2])}
}

// list writes a vector as JSON.
func list(v Vec) string {
	v = rounded(v)
	return fmt.Sprintf("[%g,%g,%g]", v[0], v[1], v[2])
}

// A bounds is the lowest and highest corner of a box collider.
type bounds [2]Vec

// standing returns a box of the given size that stands on the origin.
func standing(x, y, z float64) bounds { return bounds{{-x / 2, 0, -z / 2}, {x / 2, y, z / 2}} }

func (b bounds) collider(material string) string {
	return fmt.Sprintf(`"collider":{"shape":"box","size":%s,"offset":%s,"material":%q}`,
		list(b[1].Sub(b[0])), list(Mix(b[0], b[1], 0.5)), material)
}

// masonry returns a static prefab that collides as plain boxes, never as its bevelled shape.
func masonry(name string, shape Shape, boxes ...bounds) Node {
	return fixture(name, "stone", shape, boxes)
}

// timberwork is like masonry, but of wood.
func timberwork(name string, shape Shape, boxes ...bounds) Node {
	return fixture(name, "wood", shape, boxes)
}

func fixture(name, material string, shape Shape, boxes []bounds) Node {
	n := Node{Name: name, Shape: shape, Components: "{" + boxes[0].collider(material) + "}"}
	for i, b := range boxes[1:] {
		n.Children = append(n.Children, Node{
			Name: fmt.Sprint("block", i+1), Components: "{" + b.collider(material) + "}",
		})
	}
	return n
}

// withComponents adds members, such as `"body":{}`, to a node's components.
func withComponents(n Node, members string) Node {
	n.Components = "{" + members + "," + n.Components[1:]
	return n
}

// opaque makes a prefab's colliders occluders. Its shape must fill them.
func opaque(n Node) Node {
	n = withComponents(n, `"occluder":{}`)
	for i, child := range n.Children {
		n.Children[i] = opaque(child)
	}
	return n
}

// decoration returns a prefab that nothing collides with.
func decoration(name string, shape Shape) Node {
	return Node{Name: name, Shape: shape, Components: `{"collider":null}`}
}

// firelight flickers and crackles.
func firelight(offset Vec, intensity, reach float64) string {
	return fmt.Sprintf(`"light":{"color":[1,0.66,0.34],"intensity":%g,"range":%g,"offset":%s,"flicker":0.25},`+
		`"sound":{"loop":"fire","range":8}`, intensity, reach, list(offset))
}

// lamp is a steady light, whose colour is in sRGB.
func lamp(color, offset Vec, intensity, reach float64) string {
	return fmt.Sprintf(`"light":{"color":%s,"intensity":%g,"range":%g,"offset":%s}`,
		list(color), intensity, reach, list(offset))
}
