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
	var skin, surfaces []gfx.Surface
	for _, whole := range c.skin(level, fragment.Skin) {
		skin = append(skin, transformed(whole, fragment.SkinPose.Affine()))
	}
	planes, solid := bounds(fragment, skin)
	for _, whole := range skin {
		surfaces = append(surfaces, cutSurface(whole, planes, thicknessOf(fragment), hollow).of(whole.Material)...)
	}
	switch {
	case skin == nil:
		surfaces = append(c.rough(solid, material, false), c.plain(solid, material)...)
	case surfaces == nil: // It is from the very middle.
		surfaces = c.rough(solid, material, true)
	case !hollow:
		surfaces = append(surfaces, c.rough(solid, material, false)...)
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

// thicknessOf returns how thick a fragment's skin is drawn, in metres.
func thicknessOf(fragment *world.Fragment) float32 {
	const thickest, shareOfSize = 0.03, 0.1
	var size float32
	for _, face := range fragment.Polyhedron {
		size = max(size, face.Corners[0].Distance(fragment.Center))
	}
	return min(thickest, shareOfSize*size)
}

// bounds returns the planes that part a fragment's share of its skin from the rest, and its solid.
// In a compound, a face across which the skin goes on has broken from another collider, so it is an inner one too.
func bounds(fragment *world.Fragment, skin []gfx.Surface) ([]fracture.Plane, fracture.Polyhedron) {
	const trim = 0.12 // m: the most that a model is taken to stand out of its collider
	if !fragment.Compound {
		return fragment.Cuts, fragment.Polyhedron
	}
	planes, solid := slices.Clone(fragment.Cuts), slices.Clone(fragment.Polyhedron)
	for i, face := range fragment.Polyhedron {
		if face.Inner {
			continue
		}
		beyond := []fracture.Plane{moved(face.Plane, 2*trim), {Normal: face.Normal.Neg(), Offset: -face.Offset - trim}}
		for j, other := range fragment.Polyhedron {
			if j != i {
				beyond = append(beyond, moved(other.Plane, trim/4))
			}
		}
		solid[i].Inner = slices.ContainsFunc(skin, func(s gfx.Surface) bool { return reaches(s, beyond) })
		if solid[i].Inner {
			planes = append(planes, moved(face.Plane, 0.001))
		} else {
			planes = append(planes, moved(face.Plane, trim))
		}
	}
	return planes, solid
}

func moved(plane fracture.Plane, outward float32) fracture.Plane {
	return fracture.Plane{Normal: plane.Normal, Offset: plane.Offset + outward}
}

// rough returns a solid's inner faces, or all of them, as broken ones.
func (c *Cache) rough(solid fracture.Polyhedron, material string, all bool) []gfx.Surface {
	var s surface
	random := rand.New(rand.NewPCG(uint64(len(solid)), 1))
	for _, face := range solid {
		if face.Inner || all {
			s.addRough(face, random)
		}
	}
	return s.of(c.grain(material))
}

// plain returns a solid's outer faces, as those of a collider with no model look.
func (c *Cache) plain(solid fracture.Polyhedron, material string) []gfx.Surface {
	var s surface
	for _, face := range solid {
		if !face.Inner {
			s.addFlat(face.Normal, 1, face.Corners...)
		}
	}
	return s.of(c.look(material))
}

// of returns the surface with a material, unless it is empty.
func (s *surface) of(material *gfx.Material) []gfx.Surface {
	if s.indices == nil {
		return nil
	}
	return []gfx.Surface{{Vertices: s.vertices, Indices: s.indices, Material: material}}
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

// addRough adds a face as a low mound of facets, each of which catches the light in its own way.
// That also covers whatever a model has inside it.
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
	raised := func(p geom.Vec3) geom.Vec3 { return p.AddScaled(face.Normal, room*(0.06+0.2*random.Float32())) }
	facet := func(a, b, c geom.Vec3) {
		s.addFlat(b.Sub(a).Cross(c.Sub(a)).Unit(), 0.85+0.15*random.Float32(), a, b, c)
	}
	peak := raised(middle)
	for i, a := range face.Corners {
		b := face.Corners[(i+1)%len(face.Corners)]
		inner := raised(a.Lerp(b, 0.3+0.4*random.Float32()).Lerp(middle, 0.4))
		facet(a, b, inner)
		facet(b, peak, inner)
		facet(peak, a, inner)
	}
}

func (s *surface) addPolygon(corners ...gfx.Vertex) {
	first := uint32(len(s.vertices))
	s.vertices = append(s.vertices, corners...)
	for i := uint32(2); i < uint32(len(corners)); i++ {
		s.indices = append(s.indices, first, first+i-1, first+i)
	}
}
