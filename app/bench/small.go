package bench

import (
	"iter"
	"strconv"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// grid yields the whole-numbered points of a block, layer by layer from the bottom.
func grid(width, height, depth int) iter.Seq[geom.Vec3] {
	return func(yield func(geom.Vec3) bool) {
		for i := range width * height * depth {
			if !yield(geom.V(float32(i/depth%width), float32(i/depth/width), float32(i%depth))) {
				return
			}
		}
	}
}

func pyramid() *layout {
	l := &layout{settings: sleepOff}
	l.addGround(300)
	l.addPyramid(20, geom.Vec3{})
	return l
}

// addPyramid adds one wall of cubes, with a base of the given width.
func (l *layout) addPyramid(base int, at geom.Vec3) {
	for row := range base {
		for column := range base - row {
			l.addBody(at.Add(geom.V(float32(2*column+row+1-base)/2, float32(row)+0.5, 0)), `{"size":[1,1,1]}`)
		}
	}
}

// pile is ten layers of cubes, spheres and capsules, about to fall into a pen.
func pile(columns, rows int) *layout {
	const layers, spacing = 10, 1.2
	shapes := [...]string{
		`{"size":[0.8,0.8,0.8]}`, `{"shape":"sphere","radius":0.4}`, `{"shape":"capsule","radius":0.25,"height":1.1}`,
	}
	l := &layout{settings: sleepOff}
	l.addGround(300)
	half := geom.V(float32(columns), 0, float32(rows)).Scale(spacing / 2)
	// to the walls' middles; in proportion, so that every pile is as deep
	pen := half.Scale(7.0 / 6).Add(geom.V(0.5, 0, 0.5))
	for _, side := range []float32{-1, 1} {
		l.addWall(geom.V(side*pen.X, 10, 0), geom.V(1, 20, pen.Z+pen.Z+1))
		l.addWall(geom.V(0, 10, side*pen.Z), geom.V(pen.X+pen.X+1, 20, 1))
	}
	random, count := geom.Random(1), 0
	for cell := range grid(columns, layers, rows) {
		corner := geom.V(spacing/2+random.Between(-0.1, 0.1), 1, spacing/2+random.Between(-0.1, 0.1)).Sub(half)
		l.addBody(corner.AddScaled(cell, spacing), shapes[count%len(shapes)])
		count++
	}
	return l
}

// pileWithPlayer is the pile of 1,000, and one player.
func pileWithPlayer(at geom.Vec3) (*world.Frame, error) {
	l := pile(10, 10)
	l.add(at, `"prefab":"spawn"`)
	f, err := l.load()
	if err != nil {
		return nil, err
	}
	return f, f.Apply(world.Command{Kind: world.Join})
}

// chains is 32 chains of 11 capsules that start level, and swing down from the world.
func chains() *layout {
	l := &layout{settings: sleepOff}
	for chain := range 32 {
		to := "null"
		for link := range 11 {
			name := l.add(geom.V(0.3, 10, float32(chain)).AddScaled(geom.V(0.6, 0, 0), float32(link)),
				`"rotation":[0,0,-90],"components":{"collider":{"shape":"capsule","radius":0.1,"height":0.6},`+
					`"body":{},"joints":[{"type":"character","anchor":[0,-0.3,0],"to":%s}]}`, to)
			to = strconv.Quote(name)
		}
	}
	return l
}

// sleepers is ten thousand cubes that have come to rest.
func sleepers() (*world.Frame, error) {
	l := &layout{}
	l.addGround(300)
	for cell := range grid(100, 1, 100) {
		l.addBody(geom.V(-100, 0.5, -100).AddScaled(cell, 2), `{"size":[1,1,1]}`)
	}
	f, err := l.load()
	if err == nil {
		settle(f)
	}
	return f, err
}
