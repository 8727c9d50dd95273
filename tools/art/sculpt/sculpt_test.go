package sculpt

import (
	"math"
	"math/rand/v2"
	"testing"
)

// volume is right only for a closed shape that is wound anticlockwise from outside.
func volume(s Shape) (sum float64) {
	for _, t := range s {
		sum += t.corners[0].position.Dot(t.areaNormal()) / 6
	}
	return sum
}

func TestShapesAreClosedAndFaceOutward(t *testing.T) {
	for name, c := range map[string]struct {
		shape       Shape
		want, short float64 // facets lose a share of a curved shape
	}{
		"box":      {Box(1, 2, 3).Shape(), 6, 0},
		"wedge":    {Box(1, 1, 1).Cut(Vec{1, 1, 0}, 0).Shape(), 0.5, 0},
		"bevelled": {Block(1, 1, 1, 0.02), 1, 0.005},
		"mirrored": {Box(1, 2, 3).Shape().Turn(10, 20, 30).Scale(-2, 1, 1), 12, 0},
		"ball":     {Ball(1, 2, 3), 8 * math.Pi, 0.06},
		"limb":     {Limb(1, 1, 2), math.Pi * 10 / 3, 0.08},
		"ring":     {Ring(2, 0.5), math.Pi * math.Pi, 0.2},
		"horn":     {Horn(Vec{}, Vec{0, 1, 0}, Vec{0, 2, 0}, 0, 1, 0), math.Pi * 2 / 3, 0.03},
	} {
		if got := volume(c.shape.At(3, 4, 5)); got > c.want+1e-9 || got < c.want*(1-c.short)-1e-9 {
			t.Errorf("%s: got a volume of %v, want %v", name, got, c.want)
		}
		for _, triangle := range c.shape {
			if triangle.corners[0].normal.Dot(triangle.areaNormal()) <= 0 {
				t.Fatalf("%s: a normal points inward", name)
			}
		}
	}
}

func TestTheTwoSidesOfACutMakeTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	direction := func() Vec { return Vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	for range 200 {
		whole := Box(1, 2, 3).Chip(direction(), 0.3).Bevel(0.05, AllEdges)
		normal, distance := direction(), random.Float64()-0.5
		halves := Join(whole.Cut(normal, distance).Shape().At(5, 0, 0), whole.Cut(normal.Mul(-1), -distance).Shape())
		if got, want := volume(halves), volume(whole.Shape()); math.Abs(got-want) > 1e-6 {
			t.Fatalf("cut by %v at %v: got %v, want %v", normal, distance, got, want)
		}
	}
}
