package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
)

// A Skin is the nodes that bend a mesh. The transform of the mesh's own node plays no part.
type Skin struct {
	Joints       []int         // nodes
	InverseBinds [][16]float32 // one for each, column-major
}

// An Influence is the four joints of a skin that move a vertex most. Their weights add up to 1.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

// A Morph is what a morph target of weight 1 adds to each vertex. Either list may be nil.
type Morph struct{ Positions, Normals [][3]float32 }

// rig gives a node that has a mesh its skin and its weights.
func (l *loader) rig(n *Node, source *node, parents []int) (err error) {
	mesh := &l.model.Meshes[n.Mesh]
	n.Weights = mesh.Weights
	if source.Weights != nil && n.Weights != nil {
		n.Weights = slices.Clone(n.Weights)
		if err := vector("weights", source.Weights, n.Weights); err != nil {
			return err
		}
	}
	if source.Skin != nil {
		if n.Skin, err = l.skin(*source.Skin, parents); err != nil {
			return err
		}
	}
	for i := range mesh.Primitives {
		// Each use of a mesh that bends is posed by itself.
		p := &mesh.Primitives[i]
		if err := l.spend(3*len(p.Morphs)*len(p.Positions) + 4*len(p.Influences)); err != nil {
			return err
		}
		for _, influence := range p.Influences {
			if last := int(slices.Max(influence.Joints[:])); n.Skin != nil && last >= len(n.Skin.Joints) {
				return fmt.Errorf("meshes[%d] uses joint %d, and skins[%d] has only %d",
					*source.Mesh, last, *source.Skin, len(n.Skin.Joints))
			}
		}
	}
	return nil
}

func (l *loader) skin(index int, parents []int) (*Skin, error) {
	return once(l.skins, l.doc.Skins, "skins", index, func(source *gltf.Skin) (*Skin, error) {
		identity := [16]float32{0: 1, 5: 1, 10: 1, 15: 1}
		skin := &Skin{InverseBinds: slices.Repeat([][16]float32{identity}, len(source.Joints))}
		for _, joint := range source.Joints {
			place, err := l.joint(joint, parents)
			if err != nil {
				return nil, fmt.Errorf("joints: %w", err)
			}
			skin.Joints = append(skin.Joints, place)
		}
		if source.InverseBindMatrices == nil {
			return skin, nil
		}
		matrices, err := l.matrices(*source.InverseBindMatrices)
		if err == nil && copy(skin.InverseBinds, matrices) < len(skin.Joints) {
			err = fmt.Errorf("there are %d for %d joints", len(matrices), len(skin.Joints))
		}
		if err != nil {
			return nil, fmt.Errorf("inverseBindMatrices: %w", err)
		}
		return skin, nil
	})
}

// joint returns a joint's place in the model.
// Some exporters leave a skeleton out of the scene; it is then brought in, bare.
func (l *loader) joint(index int, parents []int) (int, error) {
	if _, err := at(l.doc.Nodes, "nodes", index); err != nil {
		return None, err
	}
	if _, known := l.placeOf[index]; !known {
		top := index
		for parents[top] != None {
			top = parents[top]
		}
		if _, err := l.walk([]int{top}); err != nil {
			return None, err
		}
	}
	return l.placeOf[index], nil
}

func (l *loader) matrices(index int) ([][16]float32, error) {
	a, err := l.accessor(index, gltf.AccessorMat4)
	if err != nil {
		return nil, err
	}
	return attribute[[16]float32](l, a)
}

// influences keeps the four strongest joints of each vertex, from however many sets. It returns nil if there is none.
func (v *vertices) influences() (all []Influence) {
	for set := 0; v.err == nil; set++ {
		joints := column(v, v.l.quads, fmt.Sprint("JOINTS_", set), gltf.AccessorVec4)
		weights := column(v, v.l.quads, fmt.Sprint("WEIGHTS_", set), gltf.AccessorVec4)
		if joints == nil || weights == nil {
			break
		}
		v.err = v.l.spend(8 * v.count)
		if all == nil && v.err == nil {
			all = make([]Influence, v.count)
		}
		for i := 0; i < 4*len(all) && v.err == nil; i++ {
			if err := all[i/4].offer(joints[i/4][i%4], weights[i/4][i%4]); err != nil {
				v.err = fmt.Errorf("JOINTS_%d: %w", set, err)
			}
		}
	}
	for i := range all {
		all[i].normalize()
	}
	return all
}

func (in *Influence) offer(joint, weight float32) error {
	if joint < 0 || joint > math.MaxUint16 {
		return fmt.Errorf("%v is not the index of a joint", joint)
	}
	if weakest := slices.Index(in.Weights[:], slices.Min(in.Weights[:])); weight > in.Weights[weakest] {
		in.Joints[weakest] = uint16(joint)
		in.Weights[weakest] = min(weight, math.MaxUint16) // so that the sum is finite
	}
	return nil
}

// normalize gives a vertex that has no weight to the first joint.
func (in *Influence) normalize() {
	w := &in.Weights
	if sum := w[0] + w[1] + w[2] + w[3]; sum > 0 {
		*w = [4]float32{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
	} else {
		w[0] = 1
	}
}

func (l *loader) morphs(targets []gltf.PrimitiveAttributes, p *Primitive) (morphs []Morph, err error) {
	if len(targets) > maxMorphs {
		return nil, fmt.Errorf("%d morph targets are past the limit of %d", len(targets), maxMorphs)
	}
	for i, target := range targets {
		v := vertices{l: l, attributes: target, count: len(p.Positions)}
		morphs = append(morphs, Morph{
			column(&v, l.vectors, gltf.POSITION, gltf.AccessorVec3),
			column(&v, l.vectors, gltf.NORMAL, gltf.AccessorVec3),
		})
		if v.err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, v.err)
		}
	}
	return morphs, nil
}

// weigh gives a mesh a default weight for each of its morph targets.
func (m *Mesh) weigh(weights []float64) error {
	for _, p := range m.Primitives {
		switch {
		case p.Morphs == nil:
		case m.Weights == nil:
			m.Weights = make([]float32, len(p.Morphs))
		case len(p.Morphs) != len(m.Weights):
			return errors.New("its primitives differ in their numbers of morph targets")
		}
	}
	if weights == nil || m.Weights == nil {
		return nil
	}
	given := make([]float32, len(weights))
	for i, weight := range weights {
		given[i] = float32(weight)
	}
	return vector("weights", given, m.Weights)
}
