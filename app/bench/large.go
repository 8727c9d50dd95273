package bench

import (
	"fmt"
	"strings"

	"tumbledown/sim/geom"
)

// These scenes have the dimensions of those in Box3D's benchmark.

const largeSettings = `"gravity":[0,-10,0],"fall_y":-1000`

func largePyramid() *layout {
	l := &layout{settings: largeSettings + "," + sleepOff}
	l.addGround(800)
	l.addPyramid(100, geom.Vec3{})
	return l
}

func manyPyramids() *layout {
	const side = 14
	l := &layout{settings: largeSettings + "," + sleepOff}
	l.addGround(154)
	for cell := range grid(side, 1, side) {
		l.addPyramid(10, geom.V(-71.5, 0, -76).Add(cell.Mul(geom.V(11, 0, 152.0/(side-1)))))
	}
	return l
}

// jointGrid is a net of spheres that hangs from its top row. They do not collide.
func jointGrid() *layout {
	const (
		side   = 100
		sphere = `"collider":{"shape":"sphere","radius":0.4,"layers":2,"ignores":2}`
		joint  = `{"type":"character","to":%q,"anchor":%s}`
	)
	l := &layout{settings: largeSettings + "," + sleepOff}
	var knots [side][side]string
	for x := range side {
		knots[x][0] = l.add(geom.V(float32(x), 0, 0), `"components":{%s}`, sphere)
		for y := 1; y < side; y++ {
			joints := []string{fmt.Sprintf(joint, knots[x][y-1], vector(geom.Up(0.5)))}
			if x > 0 {
				joints = append(joints, fmt.Sprintf(joint, knots[x-1][y], vector(geom.V(-0.5, 0, 0))))
			}
			knots[x][y] = l.add(geom.V(float32(x), float32(-y), 0),
				`"components":{%s,"body":{},"joints":[%s]}`, sphere, strings.Join(joints, ","))
		}
	}
	return l
}

// convexPile is a tower of rocks of 32 points each, about to fall.
func convexPile() *layout {
	l := &layout{settings: largeSettings}
	l.addGround(500)
	var points []geom.Vec3
	for random := geom.Random(1); len(points) < 32; {
		point := geom.V(random.Between(-1, 1), random.Between(-1, 1), random.Between(-1, 1))
		if length := point.Length(); length <= 1 { // so that no direction is likelier than another
			points = append(points, point.Scale(2/length))
		}
	}
	rock := l.addHull(points)
	for cell := range grid(8, 80, 8) {
		l.add(geom.V(-16, 2, -16).AddScaled(cell, 4), `"prefab":%q,"components":{"body":{},%s}`, rock, hull)
	}
	return l
}

const hull = `"collider":{"shape":"hull"}`

// washer is 8,000 cubes in a turning drum with four paddles.
func washer() *layout {
	l := &layout{settings: largeSettings}
	l.addGround(120)
	drum := l.add(geom.Up(21), `"components":{"body":{"kinematic":true,"angular_velocity":[0,0,25]}}`)
	addRing := func(part string, degreesApart int) {
		for angle := 0; angle < 360; angle += degreesApart {
			l.add(geom.Vec3{}, `"parent":%q,"prefab":%q,"rotation":[0,0,%d],"components":{%s}`, drum, part, angle, hull)
		}
	}
	addRing(l.addHull(wedge(16, 18, -1, 11)), 10)
	addRing(l.addHull(wedge(14, 16, 0, 10)), 90)
	for cell := range grid(20, 20, 20) {
		l.addBody(geom.V(-8, 13, -8).AddScaled(cell, 0.8), `{"size":[0.4,0.4,0.4]}`)
	}
	return l
}

// wedge returns the corners of a part of the drum, between two radii and two angles in degrees.
func wedge(inner, outer, first, last float32) (corners []geom.Vec3) {
	for _, angle := range []float32{first, last} {
		sin, cos := geom.SinCos(angle * geom.Degree)
		for _, radius := range []float32{inner, outer} {
			corners = append(corners, geom.V(radius*cos, radius*sin, -10), geom.V(radius*cos, radius*sin, 10))
		}
	}
	return corners
}

// trees is 50 trees of 22 hulls each, toppling onto a rolling mesh of 60,000 triangles.
func trees() *layout {
	l := &layout{settings: largeSettings}
	l.add(geom.V(-75, 0, -100), `"prefab":%q,"components":{"collider":{"shape":"mesh"}}`, l.addMesh(hills(150, 200)))
	var logs []string
	var volume, moment float32
	for foot, radius := float32(1), float32(0.75); len(logs) < 22; radius *= 0.95 {
		height := 1.5 + radius + radius
		logs = append(logs, l.addHull(prism(radius, foot-radius, height)))
		volume += radius * radius * height
		moment += radius * radius * height * (foot - radius + height/2)
		foot += height
	}
	for i := range 50 {
		spin := float32(50+i) / 200 // rad/s, about the tree's foot
		if i%2 == 0 {
			spin = -spin
		}
		tree := l.add(geom.V(0, 1, float32(3*i-70)),
			`"components":{"body":{"angular_velocity":[0,0,%g],"velocity":[%g,0,0]}}`,
			spin/geom.Degree, -spin*moment/volume)
		for _, log := range logs {
			l.add(geom.Vec3{}, `"parent":%q,"prefab":%q,"components":{"collider":{"shape":"hull","friction":0.9}}`,
				tree, log)
		}
	}
	return l
}

// prism returns the corners of an upright prism of six sides.
func prism(radius, bottom, height float32) (corners []geom.Vec3) {
	for side := range 6 {
		sin, cos := geom.SinCos(float32(60*side) * geom.Degree)
		corner := geom.V(radius*cos, bottom, radius*sin)
		corners = append(corners, corner, corner.Add(geom.Up(height)))
	}
	return corners
}

// hills returns the triangles of a rolling landscape, two to each square metre.
func hills(width, depth int) (corners []geom.Vec3) {
	at := func(cell geom.Vec3, east, south float32) geom.Vec3 {
		x, z := cell.X+east, cell.Z+south
		across, _ := geom.SinCos(x * (2 * geom.Pi / 10))
		along, _ := geom.SinCos(z * (2 * geom.Pi / 20))
		return geom.V(x, 0.4*across*along, z)
	}
	for cell := range grid(width, 1, depth) {
		corners = append(corners,
			at(cell, 0, 0), at(cell, 0, 1), at(cell, 1, 1),
			at(cell, 1, 1), at(cell, 1, 0), at(cell, 0, 0))
	}
	return corners
}
