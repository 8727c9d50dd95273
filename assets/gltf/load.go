package gltf

import (
	"fmt"
	"path"
	"strings"

	"tumbledown/assets/gltf/internal/draco"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
)

// A loader holds one file's document, and remembers where each of its parts went in the model.
type loader struct {
	name   string
	read   func(*SideFile) ([]byte, error)
	doc    *document
	chunk  []byte // a .glb's binary chunk
	binary bool
	model  Model

	buffers, views            map[int][]byte
	dracoMeshes               map[int]*draco.Mesh // by their views
	vectors                   map[int][][3]float32
	uvs                       map[int][][2]float32
	quads                     map[int][][4]float32
	skins                     map[int]*Skin
	keys                      map[int][]float32
	placeOf                   map[int]int // of each node of the file that is in the model
	meshes, materials, images map[int]int
	conversions               map[conversionKey]int // their places among the images
	instanceNodes             []Node
	met                       map[string]bool // the extensions that have been looked at for omissions

	filters      []Layers // of the collisionFilters, once one is used
	filtersErr   error
	faultyJoints []int // the nodes whose joints have been left out, with the cause

	bytes, decoded, converted, numbers, triangles, drawn int // spent so far, against the limits
}

// A SideFile is a buffer or an image that a model keeps in a file of its own.
type SideFile struct {
	Path     string // slash-separated, from the model's folder
	IsBuffer bool
	Length   int // that a buffer is declared to have
}

// Load is [Read] for a model that is trusted, whose files are asked for by their slash-separated paths.
func Load(name string, read func(name string) ([]byte, error)) (*Model, error) {
	return Read(name, func(side *SideFile) ([]byte, error) {
		if side == nil {
			return read(name)
		}
		return read(path.Join(path.Dir(name), side.Path))
	})
}

// Read asks read for a model's own file, by nil, and for each side file that its scene uses.
// An error has the model's name, the place and the cause.
func Read(name string, read func(*SideFile) ([]byte, error)) (*Model, error) {
	l := &loader{
		name: name, read: read,
		buffers: map[int][]byte{}, views: map[int][]byte{}, dracoMeshes: map[int]*draco.Mesh{},
		vectors: map[int][][3]float32{},
		uvs:     map[int][][2]float32{}, quads: map[int][][4]float32{},
		skins: map[int]*Skin{}, keys: map[int][]float32{}, placeOf: map[int]int{},
		meshes: map[int]int{}, materials: map[int]int{}, images: map[int]int{}, met: map[string]bool{},
		conversions: map[conversionKey]int{},
	}
	text, err := l.readJSON()
	if err != nil {
		return nil, problem.In(name).Wrap(err)
	}
	if l.doc, err = parse(name, safefile.Text(text)); err != nil {
		return nil, err
	}
	if err := l.load(); err != nil {
		return nil, problem.In(name).Wrap(err)
	}
	model := l.model // a copy, which lets the document and the buffers go
	return &model, nil
}

// readJSON returns the model's own file, or of a .glb its JSON chunk.
func (l *loader) readJSON() ([]byte, error) {
	text, err := l.file(nil)
	l.binary = isGLB(text)
	if err == nil && l.binary {
		text, l.chunk, err = splitGLB(text)
	}
	return text, err
}

func (l *loader) load() error {
	if version := l.doc.Asset.Version; !strings.HasPrefix(version, "2.") {
		return fmt.Errorf("asset.version is %q; export the model as glTF 2.0", version)
	}
	if least := l.doc.Asset.MinVersion; least != "" && least != "2.0" {
		return fmt.Errorf("asset.minVersion is %q; export the model as glTF 2.0", least)
	}
	if err := l.checkRequired(); err != nil {
		return err
	}
	shown, err := l.scene()
	if err != nil {
		return err
	}
	if err := l.clips(); err != nil {
		return err
	}
	l.findOmissions(shown)
	l.model.Nodes = append(l.model.Nodes, l.instanceNodes...)
	l.model.Name = l.name
	l.model.Generator = l.doc.Asset.Generator
	return nil
}

// spend counts numbers against a limit, since a small file can ask for many:
// by an accessor of zeros, or by using one often.
func (l *loader) spend(numbers int) error {
	const limit = 12 * maxVertices // a position, a normal, a UV and a colour for each corner of the most triangles
	if numbers > limit-l.numbers {
		return fmt.Errorf("the model's vertices, morph targets and animations are past the limit of %d million numbers",
			limit/1_000_000)
	}
	l.numbers += numbers
	return nil
}

// vector copies a JSON list of numbers, if there is one, over its default.
func vector(key string, from, to []float32) error {
	if from != nil && len(from) != len(to) {
		return fmt.Errorf("%s: want %d numbers, got %d", key, len(to), len(from))
	}
	copy(to, from)
	return nil
}

// at returns an element of one of the document's lists, whose JSON key is kind.
func at[T any](list []*T, kind string, index int) (*T, error) {
	if index < 0 || index >= len(list) || list[index] == nil {
		return nil, fmt.Errorf("%s[%d] does not exist", kind, index)
	}
	return list[index], nil
}

// once makes an element of one of the document's lists into a value, the first time that it is asked for.
func once[T, V any](made map[int]V, list []*T, kind string, index int, build func(*T) (V, error)) (V, error) {
	value, ok := made[index]
	if ok {
		return value, nil
	}
	source, err := at(list, kind, index)
	if err != nil {
		return value, err
	}
	if value, err = build(source); err != nil {
		return value, fmt.Errorf("%s[%d]: %w", kind, index, err)
	}
	made[index] = value
	return value, nil
}
