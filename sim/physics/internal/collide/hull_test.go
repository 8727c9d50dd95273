package collide

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"tumbledown/sim/geom"
)

// soundHull checks that a hull is closed and convex, has flat convex faces, and holds points to within a length.
func soundHull(h *Hull, points []geom.Vec3, within float32) error {
	if v, e, f := len(h.vertices), len(h.edges), len(h.faces); v-e+f != 2 || v > maxHullVertices {
		return fmt.Errorf("%d vertices, %d edges and %d faces", v, e, f)
	}
	flat := min(h.outer*0.004, 0.002) + h.outer*1e-5
	for i, f := range h.faces {
		p := h.planes[i]
		if !near(p.normal.Length(), 1, 1e-5) {
			return fmt.Errorf("face %d has normal %v", i, p.normal)
		}
		for _, point := range points {
			if p.height(point) > within {
				return fmt.Errorf("%v is %g outside", point, p.height(point))
			}
		}
		for k, vertex := range f.loop {
			if height := p.height(h.vertices[vertex]); !near(height, 0, flat) {
				return fmt.Errorf("face %d is %g out of flat", i, height)
			}
			side := h.side(i, k)
			for _, other := range f.loop {
				if side.height(h.vertices[other]) > flat*side.normal.Length() {
					return fmt.Errorf("face %d is not convex", i)
				}
			}
		}
	}
	for _, e := range h.edges {
		if ends := uint64(1)<<e.tail | 1<<e.head; e.left == e.right ||
			h.faces[e.left].members&h.faces[e.right].members&ends != ends {
			return errors.New("an edge is not between its faces")
		}
	}
	return nil
}

func bevelledBox(size geom.Vec3, bevel float32) []geom.Vec3 {
	var points []geom.Vec3
	for axis := range 3 {
		points = append(points, boxCorners(size.Sub(geom.V(bevel, bevel, bevel)).Add(along(axis, bevel)))...)
	}
	return points
}

func latticeCube(steps int) []geom.Vec3 {
	var points []geom.Vec3
	for i := range steps * steps * steps {
		points = append(points,
			geom.V(float32(i%steps), float32(i/steps%steps), float32(i/steps/steps)).Scale(1/float32(steps-1)))
	}
	return points
}

func ballPoints(count int) []geom.Vec3 {
	var d dice
	points := make([]geom.Vec3, count)
	for i := range points {
		points[i] = d.direction()
	}
	return points
}

func TestHullsOfModelsHaveTheirFacesHoweverTurnedAndRounded(t *testing.T) {
	models := []struct {
		name            string
		points          []geom.Vec3
		vertices, faces int
	}{
		{"lattice", latticeCube(6), 8, 6},
		{"cylinder", append(prism(32, 0.5, 1), geom.Up(0.5), geom.Up(-0.5)), 64, 34},
		{"cylinder with loops", append(prism(12, 0.5, 1), prism(12, 0.5, 0.3)...), 24, 14},
		{"bevelled box", bevelledBox(geom.V(1, 2, 0.5), 0.04), 24, 26},
		{"thin plate", boxCorners(geom.V(3, 0.01, 2)), 8, 6},
	}
	forSeeds(t, 300, func(d *dice) error {
		model := models[d.Below(len(models))]
		scale := [...]float32{0.01, 1, 1000}[d.Below(3)]
		pose, noise := d.pose(2), [...]float32{0, 1e-7}[d.Below(2)]
		if scale <= 1 {
			noise *= 100
		}
		var points []geom.Vec3
		for range 3 { // As in a flat-shaded model.
			for _, point := range model.points {
				points = append(points, pose.Apply(point).Add(d.vector(noise)).Scale(scale))
			}
		}
		h, err := NewHull(points)
		if err == nil && (len(h.vertices) != model.vertices || len(h.faces) != model.faces) {
			err = fmt.Errorf("%d vertices and %d faces", len(h.vertices), len(h.faces))
		}
		if err == nil {
			err = soundHull(h, points, 0.002*scale)
		}
		if err != nil {
			return fmt.Errorf("%s at scale %g with noise %g: %w", model.name, scale, noise, err)
		}
		return nil
	})
}

func TestHullsOfRoughCloudsAreSound(t *testing.T) {
	forSeeds(t, 400, func(d *dice) error {
		// Roughness about as large as the tolerance is the hardest to merge.
		roughness, pose := float32(math.Pow(10, float64(d.Between(-4.5, -1.5)))), d.pose(1)
		points := [...][]geom.Vec3{latticeCube(4), prism(24, 0.5, 0.2), bevelledBox(geom.V(1, 1, 1), 0.004)}[d.Below(3)]
		for i := range points {
			points[i] = pose.Apply(points[i].Add(d.vector(roughness)))
		}
		h, err := NewHull(points)
		if err != nil {
			return err
		}
		return soundHull(h, points, 0.004)
	})
}

func TestAHullOfManyPointsIsCapped(t *testing.T) {
	points := ballPoints(5000)
	h := hullSample(t, points).hull
	if err := soundHull(h, points, 0.08); err != nil || len(h.vertices) != maxHullVertices {
		t.Errorf("%d vertices: %v", len(h.vertices), err)
	}
}

func TestBadHullsAreRefused(t *testing.T) {
	cube, tilt := boxCorners(geom.V(1, 1, 1)), turned(geom.V(3, 2, 1), 10, 20, 30)
	var disc, line []geom.Vec3
	for i, point := range prism(20, 1, 0) {
		disc, line = append(disc, tilt.Apply(point)), append(line, tilt.Apply(geom.Up(float32(i))))
	}
	for want, points := range map[string][]geom.Vec3{
		"at least 4 points":        cube[:3],
		"in one place":             make([]geom.Vec3, 9),
		"on one line":              line,
		"in one plane":             disc,
		"is flat":                  cube[:4],
		"vertex 1 is not a finite": {{}, {Y: float32(math.NaN())}, {X: 1}, {Z: 1}},
		"vertex 8 is more than":    append(cube[:8:8], geom.Up(1e30)),
	} {
		if _, err := NewHull(points); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
