package nav

import (
	"cmp"
	"math"
	"slices"

	"tumbledown/sim/geom"
)

// The reference shares nothing with the bake: it drops plumb lines through the
// solids on a fine lattice, and searches every point of that.
const (
	pitch       = 0.08
	latticeSide = 460
	unreachable = math.MaxFloat32
)

type plumb struct{ low, high float32 }

func latticeAt(i int) float32       { return (float32(i) - latticeSide/2) * pitch }
func latticeIndex(x float32) int    { return int(geom.Round(x/pitch)) + latticeSide/2 }
func columnUnder(p geom.Vec3) int32 { return int32(latticeIndex(p.Z)*latticeSide + latticeIndex(p.X)) }

// plumbLines returns, for each column, the stretches that lie in convex solids, lowest first.
func plumbLines(solids []Solid) [][]plumb {
	columns := make([][]plumb, latticeSide*latticeSide)
	for _, s := range solids {
		bounds := geom.Box{Min: s.Vertices[0], Max: s.Vertices[0]}
		for _, p := range s.Vertices {
			bounds = bounds.Include(p)
		}
		for z := latticeIndex(bounds.Min.Z); z <= latticeIndex(bounds.Max.Z); z++ {
			for x := latticeIndex(bounds.Min.X); x <= latticeIndex(bounds.Max.X); x++ {
				if hit := pierce(s, v(latticeAt(x), 0, latticeAt(z))); hit.low <= hit.high {
					columns[z*latticeSide+x] = append(columns[z*latticeSide+x], hit)
				}
			}
		}
	}
	for _, column := range columns {
		slices.SortFunc(column, lowestFirst)
	}
	return columns
}

// withoutCracks returns the columns with gaps of up to two voxels bridged, as the bake may bridge them.
func withoutCracks(columns [][]plumb) [][]plumb {
	bridged := slices.Clone(columns)
	for i, column := range columns {
		for _, hit := range column {
			meets := func(other plumb) bool { return geom.Abs(other.high-hit.high) < 0.01 }
			for _, step := range []int{1, latticeSide} {
				for width := 1; width <= 3 && !slices.ContainsFunc(columns[i+width*step], meets); width++ {
					if slices.ContainsFunc(columns[i+(width+1)*step], meets) {
						for j := i + step; j <= i+width*step; j += step {
							bridged[j] = append(slices.Clone(bridged[j]), plumb{hit.high, hit.high})
							slices.SortFunc(bridged[j], lowestFirst)
						}
					}
				}
			}
		}
	}
	return bridged
}

func lowestFirst(a, b plumb) int { return cmp.Compare(a.low, b.low) }

func pierce(s Solid, p geom.Vec3) plumb {
	hit := plumb{unreachable, -unreachable}
	for i := 0; i < len(s.Indices); i += 3 {
		a, b, c := s.triangle(i)
		wa := b.Sub(p).Cross(c.Sub(p)).Y
		wb := c.Sub(p).Cross(a.Sub(p)).Y
		wc := a.Sub(p).Cross(b.Sub(p)).Y
		if sum := wa + wb + wc; geom.Abs(sum) > 1e-3 && min(wa/sum, wb/sum, wc/sum) > -1e-5 {
			y := v(wa, wb, wc).Dot(v(a.Y, b.Y, c.Y)) / sum
			hit = plumb{min(hit.low, y), max(hit.high, y)}
		}
	}
	return hit
}

type footing struct {
	at                 geom.Vec3
	ceiling, clearance float32
	next               [4]int32
}

type reference struct {
	agent    Config
	footings []footing
	first    []int32 // each column's first footing
}

func newReference(columns [][]plumb, agent Config) *reference {
	r := &reference{agent: agent}
	for i, column := range columns {
		r.first = append(r.first, int32(len(r.footings)))
		top := float32(-unreachable)
		for j, hit := range column {
			ceiling := float32(1000)
			top = max(top, hit.high)
			if j+1 < len(column) {
				ceiling = column[j+1].low
			}
			if ceiling-top >= agent.Height {
				r.footings = append(r.footings, footing{
					at: v(latticeAt(i%latticeSide), top, latticeAt(i/latticeSide)), ceiling: ceiling, clearance: 1,
				})
			}
		}
	}
	for i := range r.footings {
		f := &r.footings[i]
		for d, step := range [4]int32{1, latticeSide, -1, -latticeSide} {
			f.next[d] = r.find(columnUnder(f.at)+step, f.at.Y, agent.Climb)
			if n := f.next[d]; n >= 0 &&
				min(f.ceiling, r.footings[n].ceiling)-max(f.at.Y, r.footings[n].at.Y) < agent.Height {
				f.next[d] = -1
			}
		}
	}
	for i, f := range r.footings {
		if slices.Contains(f.next[:], -1) {
			r.markEdge(int32(i))
		}
	}
	return r
}

// find returns the footing of a column that is within some height of y, or -1.
func (r *reference) find(column int32, y, within float32) int32 {
	for i := r.first[column]; i < r.first[column+1]; i++ {
		if geom.Abs(r.footings[i].at.Y-y) <= within {
			return i
		}
	}
	return -1
}

// markEdge lowers the clearance of all that is near a footing at the very edge.
func (r *reference) markEdge(edge int32) {
	for stack := []int32{edge}; len(stack) > 0; {
		f := &r.footings[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		if d := f.at.Sub(r.footings[edge].at).Flat().Length() + pitch/2; d < f.clearance {
			f.clearance = d
			for _, n := range f.next {
				if n >= 0 {
					stack = append(stack, n)
				}
			}
		}
	}
}

// move returns where some steps lead, or -1 if one comes too near an edge.
func (r *reference) move(from int32, directions ...int) int32 {
	for _, d := range directions {
		from = r.footings[from].next[d%4]
		if from < 0 || r.footings[from].clearance < r.agent.Radius {
			return -1
		}
	}
	return from
}

// distances returns how far it is on the plan to every footing, by king's and
// knight's moves, which overrate a straight line by 2.8% at most.
func (r *reference) distances(from geom.Vec3) []float32 {
	far := slices.Repeat([]float32{unreachable}, len(r.footings))
	start := r.find(columnUnder(from), from.Y, 0.01)
	far[start] = 0
	// Dijkstra's method, with buckets narrower than the shortest move.
	buckets := [][]int32{{start}}
	done := make([]bool, len(far))
	for b := 0; b < len(buckets); b++ {
		for _, i := range buckets[b] {
			for d := 0; d < 4 && !done[i]; d++ {
				for _, n := range [...]int32{
					r.move(i, d), r.move(i, d, d+1), r.move(i, d, d+1, d), r.move(i, d, d+3, d),
				} {
					if n < 0 {
						continue
					}
					if way := far[i] + r.footings[n].at.Sub(r.footings[i].at).Flat().Length(); way < far[n] {
						far[n] = way
						bucket := int(way / (0.9 * pitch))
						buckets = append(buckets, make([][]int32, max(0, bucket+1-len(buckets)))...)
						buckets[bucket] = append(buckets[bucket], n)
					}
				}
			}
			done[i] = true
		}
	}
	return far
}

// follow walks a path over the lattice, and returns its least clearance: 0 if it
// leaves the floor, or if a corner is not at the height that the walk has reached.
func (r *reference) follow(path []geom.Vec3) float32 {
	least, y := float32(1), path[0].Y
	for i := 1; i < len(path); i++ {
		steps := int(path[i].Distance(path[i-1])/pitch) + 1
		for step := range steps + 1 {
			f := r.find(columnUnder(path[i-1].Lerp(path[i], float32(step)/float32(steps))), y, r.agent.Climb)
			if f < 0 {
				return 0
			}
			least, y = min(least, r.footings[f].clearance), r.footings[f].at.Y
		}
		if geom.Abs(path[i].Y-y) > r.agent.Climb {
			return 0
		}
	}
	return least
}
