//go:build cgo

package meshes

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
	"tumbledown/gfx"
	"tumbledown/sim/fracture"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

type shardKey struct {
	fragment *world.Fragment
	material string
	hollow   bool
}

// Shard returns a fragment of something that broke, in the space of the collider that was cut. It wears its share of
// the whole's model. If that was hollow it is a curved sherd, and else its cuts are closed by rough faces.
func (c *Cache) Shard(level gltf.Holder, fragment *world.Fragment, material string, hollow bool) []gfx.Piece {
	key := shardKey{fragment, material, hollow}
	if pieces, known := c.shards[key]; known {
		return pieces
	}
	var surfaces []gfx.Surface
	for _, whole := range c.skin(level, fragment.Skin) {
		if cut := cutSurface(whole, fragment, hollow); len(cut.Indices) > 0 {
			surfaces = append(surfaces, cut)
		}
	}
	switch {
	case surfaces == nil:
		surfaces = c.faces(fragment.Polyhedron, fragment.Skin == nil, material, true)
	case !hollow:
		surfaces = append(surfaces, c.faces(core(fragment), false, material, fragment.Compound)...)
	}
	c.shards[key] = c.store.NewPieces(surfaces)
	return c.shards[key]
}

// skin returns the surfaces of a model, which may be nil, in its entity's space.
func (c *Cache) skin(level gltf.Holder, model *world.Model) []gfx.Surface {
	surfaces, known := c.skins[model]
	if known || model == nil {
		return surfaces
	}
	for _, part := range model.Parts {
		if part.Hidden() {
			continue
		}
		file := gltf.Of(level, part.File)
		for _, p := range file.Meshes[part.Mesh].Primitives {
			sources, indices := corners(p)
			surface := gfx.Surface{
				Vertices: verticesOf(p, sources), Indices: indices, Material: c.material(file, p.Material),
			}
			surfaces = append(surfaces, transformed(surface, part.Transform))
		}
	}
	c.skins[model] = surfaces
	return surfaces
}

func transformed(s gfx.Surface, by geom.Affine) gfx.Surface {
	m := by.Linear
	normals := geom.Mat3{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}
	s.Vertices = slices.Clone(s.Vertices)
	if m.X.Dot(normals.X) < 0 { // A mirror turns triangles over.
		normals = normals.Scale(-1)
		s.Indices = slices.Clone(s.Indices)
		slices.Reverse(s.Indices)
	}
	for i := range s.Vertices {
		v := &s.Vertices[i]
		v.Position = toGL(by.Apply(fromGL(v.Position)))
		v.Normal = toGL(normals.Apply(fromGL(v.Normal)).Unit())
	}
	return s
}

func toGL(v geom.Vec3) mgl32.Vec3   { return mgl32.Vec3{v.X, v.Y, v.Z} }
func fromGL(v mgl32.Vec3) geom.Vec3 { return geom.V(v[0], v[1], v[2]) }

// trim is how far, in metres, a model is taken to stand out of its collider, or lie back from it.
const trim = 0.05

// bounds returns the planes that part a fragment's share of the model from the rest.
func bounds(fragment *world.Fragment) []fracture.Plane {
	planes := slices.Clone(fragment.Cuts)
	for _, face := range fragment.Polyhedron {
		if fragment.Compound && !face.Inner {
			planes = append(planes, fracture.Plane{Normal: face.Normal, Offset: face.Offset + trim})
		}
	}
	return planes
}

// core returns the solid that fills a fragment's skin. It lies just under the skin's cut edges.
func core(fragment *world.Fragment) fracture.Polyhedron {
	solid := fragment.Polyhedron
	for _, face := range fragment.Polyhedron {
		depth := float32(0.002)
		if !face.Inner {
			depth = min(trim/2, -face.Height(fragment.Center)/4)
		}
		solid = solid.Clip(fracture.Plane{Normal: face.Normal, Offset: face.Offset - depth})
		if len(solid) > 0 && solid[len(solid)-1].Normal == face.Normal {
			solid[len(solid)-1].Inner = face.Inner
		}
	}
	return solid
}

// faces returns a solid's inner faces, and its outer ones if they are wanted. Those of a bare collider look as it did.
func (c *Cache) faces(solid fracture.Polyhedron, bare bool, material string, outer bool) (surfaces []gfx.Surface) {
	var broken, plain surface
	random := rand.New(rand.NewPCG(uint64(len(solid)), 1))
	for _, face := range solid {
		switch {
		case face.Inner || outer && !bare:
			broken.addRough(face, random)
		case outer:
			plain.addFlat(face.Normal, 1, face.Corners...)
		}
	}
	if broken.indices != nil {
		surfaces = append(surfaces,
			gfx.Surface{Vertices: broken.vertices, Indices: broken.indices, Material: c.grain(material)})
	}
	if plain.indices != nil {
		surfaces = append(surfaces,
			gfx.Surface{Vertices: plain.vertices, Indices: plain.indices, Material: c.look(material)})
	}
	return surfaces
}

// addFlat adds a convex polygon, with a look's texture laid flat on it.
func (s *surface) addFlat(normal geom.Vec3, shade float32, corners ...geom.Vec3) {
	right := geom.V(1, 0, 0)
	if geom.Abs(normal.Y) < 0.99 {
		right = geom.Up(1).Cross(normal).Unit()
	}
	polygon := make([]gfx.Vertex, len(corners))
	for i, p := range corners {
		polygon[i] = gfx.Vertex{
			Position: toGL(p), Normal: toGL(normal), Color: mgl32.Vec4{shade, shade, shade, 1},
			UV: mgl32.Vec2{p.Dot(right), -p.Dot(normal.Cross(right))}.Mul(1.0 / tileSize),
		}
	}
	s.addPolygon(polygon...)
}

// addRough adds a face as a shallow dent of facets, each of which catches the light in its own way.
func (s *surface) addRough(face fracture.Face, random *rand.Rand) {
	var middle geom.Vec3
	for _, corner := range face.Corners {
		middle = middle.AddScaled(corner, 1/float32(len(face.Corners)))
	}
	room := face.Corners[0].Distance(middle)
	for i, a := range face.Corners {
		along := face.Corners[(i+1)%len(face.Corners)].Sub(a)
		if along.Length() > 1e-4 {
			room = min(room, along.Unit().Cross(middle.Sub(a)).Length())
		}
	}
	sunk := func(p geom.Vec3) geom.Vec3 { return p.AddScaled(face.Normal, -0.22*room*random.Float32()) }
	facet := func(a, b, c geom.Vec3) {
		s.addFlat(b.Sub(a).Cross(c.Sub(a)).Unit(), 0.85+0.15*random.Float32(), a, b, c)
	}
	pit := sunk(middle)
	for i, a := range face.Corners {
		b := face.Corners[(i+1)%len(face.Corners)]
		inner := sunk(a.Lerp(b, 0.3+0.4*random.Float32()).Lerp(pit, 0.4))
		facet(a, b, inner)
		facet(b, pit, inner)
		facet(pit, a, inner)
	}
}

func (s *surface) addPolygon(corners ...gfx.Vertex) {
	first := uint32(len(s.vertices))
	s.vertices = append(s.vertices, corners...)
	for i := uint32(2); i < uint32(len(corners)); i++ {
		s.indices = append(s.indices, first, first+i-1, first+i)
	}
}
