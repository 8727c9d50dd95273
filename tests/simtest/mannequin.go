package simtest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

// Mannequin writes a rigged model as Mixamo would, and returns its path. It is 180 units tall, faces +Z with its arms
// out, and has a "Sword" and an "Axe" in its right hand. Each of its clips nods the head.
func Mannequin(tb testing.TB, clips ...string) string {
	tb.Helper()
	var m mannequin
	hips := m.joint("Hips", -1, geom.V(0, 95, 0), geom.V(0, 110, 0), 14)
	chest := m.joint("Spine1", hips, geom.V(0, 110, 0), geom.V(0, 150, 0), 15)
	head := m.joint("Head", chest, geom.V(0, 155, 0), geom.V(0, 170, 0), 10)
	var hand int
	for i, side := range []string{"Left", "Right"} {
		at := func(x, y float32) geom.Vec3 { return geom.V(x*float32(1-2*i), y, 0) }
		arm := m.joint(side+"Arm", chest, at(20, 145), at(48, 145), 5)
		arm = m.joint(side+"ForeArm", arm, at(48, 145), at(74, 145), 4)
		hand = m.joint(side+"Hand", arm, at(74, 145), at(85, 145), 4)
		leg := m.joint(side+"UpLeg", hips, at(10, 90), at(10, 50), 8)
		leg = m.joint(side+"Leg", leg, at(10, 50), at(10, 9), 6)
		m.joint(side+"Foot", leg, at(10, 9), at(10, 5), 5)
	}
	count := len(m.places)
	m.children[hand] = append(m.children[hand], count+1, count+2)
	var nodes, joints, animations []string
	for i, node := range m.nodes {
		if m.children[i] != nil {
			node += `, "children": ` + strings.ReplaceAll(fmt.Sprint(m.children[i]), " ", ",")
		}
		nodes = append(nodes, "{"+node+"}")
		joints = append(joints, fmt.Sprint(i))
	}
	for _, name := range clips {
		animations = append(animations, fmt.Sprintf(`{"name": %q, "samplers": [{"input": 4, "output": 5}],
			"channels": [{"sampler": 0, "target": {"node": %d, "path": "rotation"}}]}`, name, head))
	}
	views, accessors, data := m.buffer(tb)
	text := fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, %d]}],
		"nodes": [%s, {"name": "Body", "mesh": 0, "skin": 0}, {"name": "Sword", "mesh": 1}, {"name": "Axe", "mesh": 1}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]},
			{"primitives": [{"attributes": {"POSITION": 6}}]}],
		"skins": [{"joints": [%s], "inverseBindMatrices": 3}], "animations": [%s], "bufferViews": [%s],
		  "accessors": [%s],
		"buffers": [{"byteLength": %d, "uri": "data:application/octet-stream;base64,%s"}]}`,
		count, strings.Join(nodes, ","), strings.Join(joints, ","), strings.Join(animations, ","),
		views, accessors, len(data), base64.StdEncoding.EncodeToString(data))
	file := filepath.Join(tb.TempDir(), "mannequin.gltf")
	testenv.Must(tb, os.WriteFile(file, []byte(text), 0o666))
	return filepath.ToSlash(file)
}

type mannequin struct {
	nodes    []string
	children [][]int
	places   []geom.Vec3
	unbinds  [][16]float32

	positions  []geom.Vec3
	influences [][4]uint8
	weights    [][4]float32
}

// joint adds one, with a box of skin around the line from it to another place.
func (m *mannequin) joint(name string, parent int, at, to geom.Vec3, radius float32) int {
	index, local := len(m.places), at
	if parent >= 0 {
		local = at.Sub(m.places[parent])
		m.children[parent] = append(m.children[parent], index)
	}
	m.nodes = append(m.nodes, fmt.Sprintf(`"name": "mixamorig:%s", "translation": %s`, name, JSON(local)))
	m.children = append(m.children, nil)
	m.places = append(m.places, at)
	m.unbinds = append(m.unbinds, [16]float32{0: 1, 5: 1, 10: 1, 12: -at.X, 13: -at.Y, 14: -at.Z, 15: 1})
	box := geom.Box{Min: at.Min(to), Max: at.Max(to)}.Pad(radius)
	for _, digit := range "046062137175015054267273023031457476" { // its triangles, by their corners
		corner := geom.V(float32(digit&1), float32(digit>>1&1), float32(digit>>2&1))
		m.positions = append(m.positions, box.Min.Add(box.Size().Mul(corner)))
		m.influences = append(m.influences, [4]uint8{uint8(index)})
		m.weights = append(m.weights, [4]float32{1})
	}
	return index
}

func (m *mannequin) buffer(tb testing.TB) (views, accessors string, data []byte) {
	tb.Helper()
	const float, unsignedByte = 5126, 5121
	var all bytes.Buffer
	var viewList, accessorList []string
	for i, a := range []struct {
		kind             string
		component, count int
		values           any
	}{
		{"VEC3", float, len(m.positions), m.positions},
		{"VEC4", unsignedByte, len(m.positions), m.influences},
		{"VEC4", float, len(m.positions), m.weights},
		{"MAT4", float, len(m.places), m.unbinds},
		{"SCALAR", float, 2, []float32{0, 1}},
		{"VEC4", float, 2, []float32{0, 0, 0, 1, 0.05, 0, 0, 0.99875}},
		{"VEC3", float, 3, []float32{0, 0, 0, 5, 0, 0, 0, 0, 60}},
	} {
		start := all.Len()
		testenv.Must(tb, binary.Write(&all, binary.LittleEndian, a.values))
		viewList = append(viewList,
			fmt.Sprintf(`{"buffer": 0, "byteOffset": %d, "byteLength": %d}`, start, all.Len()-start))
		accessorList = append(accessorList,
			fmt.Sprintf(`{"bufferView": %d, "type": %q, "componentType": %d, "count": %d}`,
				i, a.kind, a.component, a.count))
	}
	return strings.Join(viewList, ","), strings.Join(accessorList, ","), all.Bytes()
}
