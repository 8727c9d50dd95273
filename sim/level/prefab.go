package level

import (
	"cmp"
	"fmt"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// prefab is a tree of nodes with its bases merged in. The first node is the root.
type prefab struct {
	file   string
	folder string // see [Scene.Folder]
	nodes  []prefabNode
	byName map[string]int
	clips  []string
	sun    *world.Sun
	holds  []*prefab // those that are nested in it, and its base

	entities int // that an instance has at least
	copies   int // of its nodes' meshes
}

type prefabNode struct {
	name      string
	parent    int // −1 for the root
	transform geom.Affine
	mesh      world.Part        // without Triangles if it has none; its Scene ends in the prefab's space
	copies    []Instance        // where the mesh stands, if not at the node
	layers    []*jsontree.Value // objects of components, the base's first
	implied   *jsontree.Value   // the layer that stands for glTF's extensions, or nil
	extras    *jsontree.Value
	bent      bool // its mesh is in the scene's space
	apart     bool // see [world.Node]
	hidden    bool // the "nodes" of an instance leave it out, with all below it
	onlyLight bool // glTF gives it a light, and it has no other component
}

func emptyPrefab(file string) *prefab {
	return &prefab{
		file: file, nodes: []prefabNode{{parent: -1, transform: identity()}}, byName: map[string]int{}, entities: 1,
	}
}

func (p *prefab) nodeNames() []string {
	names := make([]string, len(p.nodes))
	for i, node := range p.nodes {
		names[i] = node.name
	}
	return names
}

// prefab reads the prefab that a file in folder calls name.
func (l *loader) prefab(name, folder string) (*prefab, error) {
	return l.prefabFor(l.scenes.Origin(folder), name, folder)
}

func (l *loader) prefabFor(user world.Origin, name, folder string) (*prefab, error) {
	file, err := l.resolve(user, name, folder)
	if err != nil {
		return nil, err
	}
	read, known := l.prefabs[file]
	if !known {
		// This is what it finds if, on the way, it comes back to itself.
		l.prefabs[file] = readPrefab{
			err: fmt.Errorf("the prefab %s is its own base, or holds itself", jsontree.Quote(file)),
		}
		read.prefab, read.err = l.readFile(file)
		l.prefabs[file] = read
	}
	return read.prefab, read.err
}

type readPrefab struct {
	prefab *prefab
	err    error
}

func (l *loader) readFile(file string) (*prefab, error) {
	if l.triangles > maxTriangles { // One file may be spelled in many ways, and each is read anew.
		return nil, fmt.Errorf("the models of a level have at most %d million triangles", maxTriangles/1_000_000)
	}
	scene, err := l.scenes.Scene(file)
	if err != nil {
		return nil, err
	}
	for _, mesh := range scene.Meshes {
		l.triangles += len(mesh.Indices) / 3
	}
	if scene.Skinned != nil {
		l.frame.Library().AddSkinned(file, scene.Skinned, !l.inPlay)
	}
	p, base, err := readScene(file, scene)
	if err != nil {
		return nil, err
	}
	for _, node := range p.nodes {
		for _, layer := range node.layers {
			l.sources[layer] = l.sourceIn(p)
		}
		if node.implied != nil {
			l.sources[node.implied] = source{origin: world.BuiltIn}
		}
	}
	if err := l.nest(p); err != nil {
		return nil, err
	}
	if base != nil {
		if p, err = l.variant(p, base); err != nil {
			return nil, err
		}
	}
	for _, node := range p.nodes[1:] {
		if node.layers != nil {
			p.entities++
		}
	}
	for _, node := range p.nodes {
		p.copies += len(node.copies)
	}
	if p.copies > maxNodes {
		return nil, problem.In(scene.Name).Wrap(errTooManyNodes)
	}
	return p, nil
}

func (l *loader) sourceIn(p *prefab) source {
	return source{origin: l.scenes.Origin(p.folder), folder: p.folder}
}

func (l *loader) resolve(user world.Origin, name, folder string) (string, error) {
	if IsModel(name) {
		return fromLevel(name, folder), checkPath(name)
	}
	builtIn := l.scenes.BuiltIn()
	index, err := user.Match("prefab", name, builtIn)
	if err != nil {
		return "", fmt.Errorf("%w (a prefab of your own is a path that ends in .gltf or .glb)", err)
	}
	return builtIn[index], nil
}

// readScene returns a scene as a prefab, and the base that its root names.
func readScene(file string, scene *Scene) (p *prefab, base *jsontree.Value, err error) {
	p = emptyPrefab(file)
	p.folder = scene.Folder
	p.clips = scene.Clips
	p.sun = scene.Sun
	tops, entities := 0, 0
	for i, name := range scene.NodeNames() {
		from := &scene.Nodes[i]
		node := prefabNode{name: name, parent: from.Parent + 1, transform: from.Transform()}
		node.takeMesh(file, scene, i)
		if err := node.takeComponents(scene, from); err != nil {
			return nil, nil, problem.Append(err, " (node %s)", jsontree.Quote(node.name))
		}
		if node.layers != nil {
			entities++
			if entities > maxEntities {
				return nil, nil, problem.In(scene.Name).Wrap(errTooManyEntities)
			}
		}
		if from.Parent < 0 {
			tops++
			base = cmp.Or(base, node.extras.Member("base"))
		}
		p.byName[node.name] = len(p.nodes)
		p.nodes = append(p.nodes, node)
	}
	// A lone top node is the root. But a plain model's is often there only to turn or scale
	// it, and then the implicit root stays, so that its entity stands as the level says.
	if tops == 1 && (base != nil || p.nodes[1].layers != nil || p.nodes[1].transform == identity()) {
		p = p.withoutRoot()
	}
	return p, base, nil
}

// withoutRoot returns a prefab whose root is the only child of this one's.
func (p *prefab) withoutRoot() *prefab {
	inner := *p
	inner.nodes = slices.Clone(p.nodes[1:])
	inner.byName = map[string]int{}
	for i := range inner.nodes {
		inner.nodes[i].parent--
	}
	for name, i := range p.byName {
		if i > 0 {
			inner.byName[name] = i - 1
		}
	}
	return &inner
}

func (n *prefabNode) takeMesh(file string, scene *Scene, index int) {
	from := &scene.Nodes[index]
	if from.Mesh < 0 || len(scene.Meshes[from.Mesh].Indices) == 0 {
		return
	}
	n.mesh = world.Part{
		Node: n.name, Index: index, File: file, Mesh: from.Mesh, Scene: identity(),
		Triangles: cmp.Or(from.Bent, &scene.Meshes[from.Mesh]),
	}
	n.copies = from.Instances
	n.bent = from.Bent != nil && from.Instances == nil
	if from.Hidden {
		n.mesh.Mesh = -1
	}
}

// find returns the index of the node that has a name, or failing that, has it in another letter case.
func (p *prefab) find(name string) (int, error) {
	if index, ok := p.byName[name]; ok {
		return index, nil
	}
	return jsontree.Match("node", name, p.nodeNames())
}
