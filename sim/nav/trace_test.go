package nav

import (
	"testing"

	"tumbledown/sim/geom"
)

func TestATraceShowsEachStageOfTheBake(t *testing.T) {
	solids := []Solid{ground(6), box(v(10, -1, -3), v(16, 2, 3))}
	stages := bake(t, solids...).Stages()
	lengths, regions := map[string]map[Role]float32{}, map[int32]bool{}
	for _, stage := range stages {
		lengths[stage.Name] = map[Role]float32{}
		for _, s := range stage.Strokes {
			lengths[stage.Name][s.Role] += s.From.Distance(s.To)
			if stage.Name == "polygons" {
				regions[s.Region] = true
			}
		}
	}
	const side = 6 - 2*0.5 // The radius is kept from each edge, and most of a cell.
	for _, c := range []struct {
		stage string
		role  Role
		want  float32
	}{
		{"voxels", Kept, 2 * 6 * 6 / 0.15},
		{"floor", Kept, 2 * side * side / 0.15},
		{"floor", Dropped, lengths["voxels"][Kept] - lengths["floor"][Kept]},
		{"strips", Contour, 2 * 4 * side},
		{"triangles", Contour, 2 * 4 * side},
		{"polygons", Contour, 2 * 4 * side},
	} {
		if got := lengths[c.stage][c.role]; geom.Abs(got/c.want-1) > 0.1 {
			t.Errorf("in %s, the strokes of role %d are %g m long, want about %g", c.stage, c.role, got, c.want)
		}
	}
	if len(regions) != 2 {
		t.Errorf("two floors have the regions %v", regions)
	}
}
