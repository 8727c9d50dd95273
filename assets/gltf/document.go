package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"

	"github.com/qmuntal/gltf"
)

// A document is glTF's JSON. It has nodes of its own, because the library's lose the text of their
// extras and take a vector of the wrong length, and extensions of its own, so that a fault in one has a line.
type document struct {
	gltf.Document
	Nodes      []*node            `json:"nodes"`
	Extensions documentExtensions `json:"extensions"`
}

type documentExtensions struct {
	Lights  struct{ Lights []*light } `json:"KHR_lights_punctual"`
	Shapes  struct{ Shapes []*shape } `json:"KHR_implicit_shapes"`
	Physics struct {
		PhysicsMaterials []*physicsMaterial
		PhysicsJoints    []*jointDescription
		CollisionFilters []collisionFilter
	} `json:"KHR_physics_rigid_bodies"`
	all gltf.Extensions
}

func (e *documentExtensions) UnmarshalJSON(text []byte) error {
	type known documentExtensions
	return cmp.Or(json.Unmarshal(text, (*known)(e)), json.Unmarshal(text, &e.all))
}

type node struct {
	Name                                          string
	Children                                      []int
	Mesh, Skin                                    *int
	Translation, Rotation, Scale, Matrix, Weights []float32
	Extras                                        json.RawMessage
	line                                          int // on which the extras begin
	Extensions                                    nodeExtensions
}

func (n *node) isInstanced() bool {
	return n.Mesh != nil && len(n.Extensions.Instancing.Attributes) > 0
}

type nodeExtensions struct {
	Light      struct{ Light *int }                `json:"KHR_lights_punctual"`
	Physics    nodePhysics                         `json:"KHR_physics_rigid_bodies"`
	Instancing struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
	all        gltf.Extensions
}

func (e *nodeExtensions) UnmarshalJSON(text []byte) error {
	type known nodeExtensions
	return cmp.Or(json.Unmarshal(text, (*known)(e)), json.Unmarshal(text, &e.all))
}

// parse reads a file's JSON. Its errors are problems, with file and line.
func parse(name string, text []byte) (*document, error) {
	plain, err := jsontree.Decodable(jsontree.Source{File: name, Line: 1, Text: text})
	if err != nil {
		return nil, err
	}
	doc := new(document)
	if err = json.Unmarshal(plain, doc); err == nil {
		doc.findLines(plain)
		return doc, nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		source := jsontree.Source{File: name, Line: 1, Text: plain}
		return nil, source.At(max(int(syntax.Offset)-1, 0)).Errorf("not valid glTF: %w", syntax)
	}
	fault := jsontree.FindFault(plain, func(part []byte) error { return json.Unmarshal(part, new(document)) })
	return nil, problem.Place{File: name, Line: fault.Line}.Wrap(explain(fault))
}

// findLines finds each node's extras in the text. They come in order, so it goes on from the last.
func (d *document) findLines(text []byte) {
	line := 1
	for _, n := range d.Nodes {
		if n == nil || n.Extras == nil {
			continue
		}
		if before, after, found := bytes.Cut(text, n.Extras); found {
			n.line = line + bytes.Count(before, []byte("\n"))
			line, text = n.line+bytes.Count(n.Extras, []byte("\n")), after
		}
	}
}
