package collide

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// pointPack is eight points, as vector code reads them.
type pointPack struct{ x, y, z lanes.Floats }

func (p *pointPack) at(lane int) geom.Vec3 {
	return geom.Vec3{X: p.x[lane], Y: p.y[lane], Z: p.z[lane]}
}

func (p *pointPack) set(lane int, to geom.Vec3) { p.x[lane], p.y[lane], p.z[lane] = to.X, to.Y, to.Z }

type planePack struct {
	normals pointPack
	offsets lanes.Floats
}

func (p *planePack) set(lane int, to plane) {
	p.normals.set(lane, to.normal)
	p.offsets[lane] = to.offset
}

// edgePack has the planes on both sides of each edge.
type edgePack struct {
	left, right planePack
	middleSq    lanes.Floats // The squared length of their normals' mean.
}

// segmentPack is the ends of eight edges.
type segmentPack struct{ tails, heads pointPack }

// packedSolid is a polytope in packs. The last of each list fills any lanes that are left.
type packedSolid struct {
	vertices []pointPack
	planes   []planePack
	edges    []edgePack
	segments []segmentPack // The same edges.
}

// setBox packs a box over any other, whose normals are the same.
func (s *packedSolid) setBox(box *polytope) {
	if s.vertices == nil {
		*s = box.pack()
	}
	for lane := range lanes.Width {
		s.vertices[0].set(lane, box.vertices[lane])
		s.planes[0].offsets[lane] = box.planes[min(lane, len(box.planes)-1)].offset
		for i := range s.edges {
			e := box.edges[min(i*lanes.Width+lane, len(box.edges)-1)]
			s.edges[i].left.offsets[lane] = box.planes[e.left].offset
			s.edges[i].right.offsets[lane] = box.planes[e.right].offset
			s.segments[i].tails.set(lane, box.vertices[e.tail])
			s.segments[i].heads.set(lane, box.vertices[e.head])
		}
	}
}

func (p *polytope) pack() packedSolid {
	return packedSolid{
		packAll(p.vertices, (*pointPack).set),
		packAll(p.planes, (*planePack).set),
		packAll(p.edges, func(pack *edgePack, lane int, e edge) {
			pack.left.set(lane, p.planes[e.left])
			pack.right.set(lane, p.planes[e.right])
			pack.middleSq[lane] = p.planes[e.left].normal.Lerp(p.planes[e.right].normal, 0.5).LengthSq()
		}),
		packAll(p.edges, func(pack *segmentPack, lane int, e edge) {
			pack.tails.set(lane, p.vertices[e.tail])
			pack.heads.set(lane, p.vertices[e.head])
		}),
	}
}

func packAll[Item, Pack any](items []Item, set func(*Pack, int, Item)) []Pack {
	packs := make([]Pack, (len(items)+lanes.Width-1)/lanes.Width)
	for i := range len(packs) * lanes.Width {
		set(&packs[i/lanes.Width], i%lanes.Width, items[min(i, len(items)-1)])
	}
	return packs
}
