package nav

import "tumbledown/sim/geom"

const yardSide = 24

// yard returns a random level at a random angle: rotated boxes or a maze, among
// pillars and terraces that a ramp or stairs lead up to.
func yard(seed int) []Solid {
	r := geom.Random(seed)
	somewhere := func(reach float32) geom.Pose {
		return pose(v(r.Between(-reach, reach), 0, r.Between(-reach, reach)), r.Between(0, 7))
	}
	solids := []Solid{ground(yardSide)}
	if seed%3 == 0 {
		solids = append(solids, maze(&r)...)
	} else {
		for range 10 + r.Below(20) {
			half := v(r.Between(0.1, 3), 0, r.Between(0.1, 1))
			height := []float32{0.2, 0.8, 1.4, 3}[r.Below(4)]
			solids = append(solids, placed(somewhere(11), box(half.Neg(), half.Add(geom.Up(height))))...)
		}
	}
	for range r.Below(8) {
		solids = append(solids, pillar(somewhere(11).Position, r.Between(0.2, 1), 6))
	}
	for i := range seed % 3 {
		low, high := v(-r.Between(4.5, 8), 0, -1.2), v(0, 2.8, 1.2)
		terrace := []Solid{box(v(0, 2.6, -3), v(r.Between(3, 7), 2.8, 3)), ramp(low, high)}
		if (i+seed)%2 == 0 {
			terrace = append(terrace[:1], stairs(low, high, 14)...)
		}
		solids = append(solids, placed(somewhere(4), terrace...)...)
	}
	return placed(somewhere(1), solids...)
}

// maze leaves out walls of a lattice at random, which gives loops, dead ends and sealed rooms.
func maze(r *geom.Random) (walls []Solid) {
	const room = 3
	for x := -yardSide / 2; x < yardSide/2; x += room {
		for z := -yardSide / 2; z < yardSide/2; z += room {
			for _, side := range []geom.Vec3{v(room, 2.5, 0.2), v(0.2, 2.5, room)} {
				if corner := v(float32(x), 0, float32(z)); r.Below(100) < 45 {
					walls = append(walls, box(corner, corner.Add(side)))
				}
			}
		}
	}
	return walls
}

// spiral returns a ramp of triangles that winds round the origin, 3 m up in each turn.
func spiral(inner, outer float32, turns int) (solids []Solid) {
	at := func(radius float32, i int) geom.Vec3 {
		return around(radius, float32(float32(i)*(geom.Pi/16)), float32(float32(i)*(3.0/32)))
	}
	for i := range 32 * turns {
		solids = append(solids, quad(at(inner, i), at(outer, i), at(outer, i+1), at(inner, i+1)))
	}
	return solids
}

// dungeon returns five halls of 20 to 30 m on a winding chain of corridors, with
// 60 pillars and over 400 boxes, and the middle of each hall.
func dungeon() (solids []Solid, halls []geom.Vec3) {
	r := geom.Random(1)
	halls = []geom.Vec3{v(0, 0, 0), v(44, 0, 0), v(44, 0, 44), v(88, 0, 44), v(88, 0, 0)}
	for i, middle := range halls {
		half := float32(10 + 2*(i%3) + i%2)
		hall := []Solid{ground(2 * half)}
		for side := range 4 {
			facing := pose(geom.Vec3{}, float32(float32(side)*(geom.Pi/2)))
			beyond := middle.Add(facing.Apply(v(44, 0, 0)))
			leadsTo := func(j int) bool { return j >= 0 && j < len(halls) && halls[j].Distance(beyond) < 1 }
			var parts []Solid
			for z := -half; z < half; z += 2 {
				if !leadsTo(i-1) && !leadsTo(i+1) || z < -2 || z > 0 {
					parts = append(parts, box(v(half, 0, z), v(half+0.6, 4, z+2)))
				}
			}
			if leadsTo(i-1) || leadsTo(i+1) {
				parts = append(parts, box(v(half, -1, -2), v(22, 0, 2)), box(v(half, 0, -2.6), v(22, 4, -2)),
					box(v(half, 0, 2), v(22, 4, 2.6)))
			}
			hall = append(hall, placed(facing, parts...)...)
		}
		for k := range 12 {
			hall = append(hall, pillar(v(float32(k%4)-1.5, 0, float32(k/4)-0.9).Scale(half/2.2), 0.5, 4))
		}
		for range 30 {
			at := v(r.Between(2-half, half-2), 0, r.Between(2-half, half-2))
			size := v(r.Between(0.5, 1.5), 1, r.Between(0.5, 1.5))
			hall = append(hall, placed(pose(at, r.Between(0, 7)), box(geom.Vec3{}, size))...)
		}
		solids = append(solids, placed(geom.At(middle), hall...)...)
	}
	return solids, halls
}
