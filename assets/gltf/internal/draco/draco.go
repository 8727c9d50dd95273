// Package draco decodes the triangle meshes of KHR_draco_mesh_compression, which are in version 2.2 of Draco's
// bitstream, to the same bits on every CPU. Of the project it imports only cursor and geom.
package draco

import (
	"errors"
	"fmt"
	"math"

	"tumbledown/sim/cursor"
)

// A Mesh is a list of triangles between points.
type Mesh struct {
	Points     int
	Indices    []uint32          // three to a triangle
	Attributes map[int]Attribute // by their ids
}

// An Attribute has an element for each point.
type Attribute struct {
	Type       Type
	Components int
	Normalized bool
	Data       []byte // little-endian
}

// Type is the type of an attribute's components.
type Type uint8

// The types that glTF has too.
const (
	Int8    Type = 1
	Uint8   Type = 2
	Int16   Type = 3
	Uint16  Type = 4
	Uint32  Type = 6
	Float32 Type = 9
)

// sizes are those of every Type, in bytes.
var sizes = [...]int{1: 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 1}

// A Budget is asked before memory is taken. An error from it ends the decoding.
type Budget struct {
	Triangles func(count int) error
	Bytes     func(count, size int) error
}

// A decoder reads one mesh. Almost any of its steps can meet damage, so it stops by panicking with a refusal.
type decoder struct {
	*cursor.Reader
	budget Budget
	mesh   Mesh

	// These are nil in a sequential mesh, which stores its points in order.
	corners *cornerTable
	seamed  []*cornerTable // the same corners, cut along the seams of one attribute each

	positions *attribute // once they are decoded, if as whole numbers
}

type refusal struct{ error }

// Decode returns the mesh in some bytes, which may come from anywhere.
func Decode(data []byte, budget Budget) (mesh *Mesh, err error) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case refusal:
			err = stop.error
		default:
			panic(stop)
		}
	}()
	d := &decoder{Reader: cursor.NewReader(data), budget: budget}
	if d.header() {
		d.edgebreaker()
	} else {
		d.sequential()
	}
	d.attributes()
	d.check(true, "its end")
	decoded := d.mesh // a copy, which lets the tables go
	return &decoded, nil
}

func refuse(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

// check stops the decoding if reading has failed, or if something does not hold of a part of the mesh.
func (d *decoder) check(holds bool, part string) {
	if !holds || d.Err() != nil {
		d.Require(holds)
		refuse(fmt.Errorf("the compressed data is damaged at %s: %w", part, d.Err()))
	}
}

func (d *decoder) count() int { return d.Count(math.MaxInt32) }

// header reports whether the triangles are stored by Edgebreaker.
func (d *decoder) header() bool {
	const triangleMesh, hasMetadata = 1, 0x80
	if string(d.Take(5)) != "DRACO" {
		refuse(errors.New("the compressed data is damaged: it does not begin with DRACO"))
	}
	major, minor := d.Byte(), d.Byte()
	kind, method := d.Byte(), d.Byte()
	flags := d.Take(2)
	d.check(kind == triangleMesh && method <= 1, "its header")
	if major != 2 || minor != 2 {
		refuse(fmt.Errorf("the bitstream's version is %d.%d, and glTF has 2.2; export the model again", major, minor))
	}
	if flags[1]&hasMetadata != 0 {
		for range d.count() {
			d.count() // the attribute that it is about
			d.skipMetadata()
		}
		d.skipMetadata()
	}
	return method == 1
}

// skipMetadata passes over a tree of named values.
func (d *decoder) skipMetadata() {
	for children := 0; ; children-- {
		for range d.count() {
			d.Take(int(d.Byte()))
			d.Take(d.count())
			d.check(true, "its metadata")
		}
		children += d.count()
		d.check(children <= d.Len(), "its metadata")
		if children == 0 {
			return
		}
		d.Take(int(d.Byte()))
	}
}

// sequential reads triangles that are stored as a list of indices.
func (d *decoder) sequential() {
	faces, points := d.count(), d.count()
	compressed := d.Byte() == 0
	d.check(true, "its triangles")
	refuse(d.budget.Triangles(max(faces, points/3)))
	indices := make([]uint32, 3*faces)
	if compressed {
		d.symbols(indices, 1)
	}
	last := uint32(0)
	for i, delta := range indices {
		switch {
		case compressed && delta&1 == 0:
			last += delta >> 1
		case compressed:
			last -= delta >> 1
		case points < 1<<8:
			last = littleEndian(d.Take(1))
		case points < 1<<16:
			last = littleEndian(d.Take(2))
		case points < 1<<21:
			last = uint32(d.count())
		default:
			last = d.Uint32()
		}
		d.check(last < uint32(points), "its triangles")
		indices[i] = last
	}
	d.mesh = Mesh{Points: points, Indices: indices}
}

func littleEndian(b []byte) (v uint32) {
	for i, x := range b {
		v |= uint32(x) << (8 * i)
	}
	return v
}
