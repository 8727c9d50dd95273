package bench

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// layout is a level that is being written. Scenes are levels, so that they cost what a user's would.
type layout struct {
	settings string   // the keys of "settings", as JSON
	entities []string // as JSON
	models   map[string][]geom.Vec3
}

const sleepOff = `"sleep":false`

func vector(v geom.Vec3) string { return fmt.Sprintf("[%g,%g,%g]", v.X, v.Y, v.Z) }

// add adds an entity with some more keys, and returns its name.
func (l *layout) add(at geom.Vec3, format string, values ...any) (name string) {
	name = fmt.Sprint("e", len(l.entities))
	keys := fmt.Sprintf(format, values...)
	l.entities = append(l.entities, fmt.Sprintf(`{"name":%q,"position":%s,%s}`, name, vector(at), keys))
	return name
}

func (l *layout) addWall(at, size geom.Vec3) {
	l.add(at, `"components":{"collider":{"size":%s}}`, vector(size))
}

func (l *layout) addGround(width float32) { l.addWall(geom.Up(-1), geom.V(width, 2, width)) }

func (l *layout) addBody(at geom.Vec3, collider string) {
	l.add(at, `"components":{"body":{},"collider":%s}`, collider)
}

// addMesh adds a model of triangles, three corners to each, and returns its name as a prefab.
func (l *layout) addMesh(corners []geom.Vec3) (prefab string) {
	if l.models == nil {
		l.models = map[string][]geom.Vec3{}
	}
	prefab = fmt.Sprintf("model%d.glb", len(l.models))
	l.models[prefab] = corners
	return prefab
}

// addHull adds a model with a triangle at each point, which is all that a hull is made from.
func (l *layout) addHull(points []geom.Vec3) (prefab string) {
	var corners []geom.Vec3
	for i, point := range points {
		corners = append(corners, point, points[(i+1)%len(points)], points[(i+2)%len(points)])
	}
	return l.addMesh(corners)
}

func (l *layout) load() (*world.Frame, error) {
	files := map[string][]byte{}
	for name, corners := range l.models {
		var file bytes.Buffer
		if err := gltf.NewEncoder(&file).Encode(modelOf(corners)); err != nil {
			return nil, err
		}
		files[name] = file.Bytes()
	}
	text := fmt.Appendf(nil, `{"settings":{%s},"entities":[%s]}`, l.settings, strings.Join(l.entities, ",\n"))
	file := level.File{Name: "benchmark scene", Text: text}
	return game().FromFiles(file, files).Load(0)
}

func modelOf(corners []geom.Vec3) *gltf.Document {
	positions := make([][3]float32, len(corners))
	for i, corner := range corners {
		positions[i] = [3]float32{corner.X, corner.Y, corner.Z}
	}
	model := gltf.NewDocument()
	attributes := gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(model, positions)}
	model.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{Attributes: attributes}}}}
	model.Nodes = []*gltf.Node{{Mesh: new(0)}}
	model.Scenes[0].Nodes = []int{0}
	return model
}
