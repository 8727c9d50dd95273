package terrain

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var at = simtest.At

// MeshTile writes a model of a 2 m square made of eight triangles, and returns its path.
func MeshTile(t *testing.T) string {
	t.Helper()
	var corners []geom.Vec3
	for _, c := range []geom.Vec3{at(-1, -1), at(0, -1), at(-1, 0), at(0, 0)} {
		corners = append(corners, c, c.Add(at(0, 1)), c.Add(at(1, 1)), c, c.Add(at(1, 1)), c.Add(at(1, 0)))
	}
	return meshFile(t, corners)
}

// meshFile writes a model of triangles, three corners to each, and returns its path.
func meshFile(tb testing.TB, corners []geom.Vec3) string {
	tb.Helper()
	low, high := corners[0], corners[0]
	for _, corner := range corners {
		low = low.Min(corner)
		high = high.Max(corner)
	}
	data, err := binary.Append(nil, binary.LittleEndian, corners)
	testenv.Must(tb, err)
	const layout = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": %[1]d, "type": "VEC3",
			"min": %[4]s, "max": %[5]s}],
		"bufferViews": [{"buffer": 0, "byteLength": %[2]d}],
		"buffers": [{"byteLength": %[2]d, "uri": "data:application/octet-stream;base64,%[3]s"}]}`
	encoded := base64.StdEncoding.EncodeToString(data)
	model := fmt.Appendf(nil, layout, len(corners), len(data), encoded, simtest.JSON(low), simtest.JSON(high))
	path := filepath.Join(tb.TempDir(), "mesh.gltf")
	testenv.Must(tb, os.WriteFile(path, model, 0o600))
	return path
}
