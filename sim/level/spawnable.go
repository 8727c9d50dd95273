package level

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// template builds a prefab that the level names for spawning in play, such as an avatar or a ragdoll.
func (l *loader) template(user world.Origin, name, folder string) (world.Prefab, error) {
	file, err := l.resolve(user, name, folder)
	if err != nil {
		return 0, err
	}
	if known, ok := l.templates[file]; ok {
		return known, nil
	}
	if l.inPlay {
		return 0, notLoaded(file)
	}
	p, err := l.prefabFor(user, name, folder)
	if err != nil {
		return 0, err
	}
	b := l.newTemplateBuilder()
	stores := b.stores // The library is not to keep the builder.
	l.templates[file] = l.frame.Library().AddPrefab(file, func() (*ecs.World, error) { return stores, nil })
	l.unchecked = append(l.unchecked, b)
	return l.templates[file], b.buildTemplate(p)
}

func (l *loader) newTemplateBuilder() *builder {
	b := newBuilder(l, ecs.NewWorld(l.frame.Stores().Kinds()))
	b.isTemplate = true
	return b
}

// buildTemplate returns its problems. They are those of whatever named the prefab, which cannot go on without it.
func (b *builder) buildTemplate(p *prefab) error {
	known := len(b.problems)
	b.build([]*instance{newInstance(p.file, b.unwrapped(p))})
	err := b.problems[known:].join()
	b.problems = b.problems[:known]
	return err
}

// unwrapped leaves out an empty root around one body, such as the editor and Blender write. What spawns a prefab
// weighs, counts and replaces its root, and that would stay behind as the body moves.
func (l *loader) unwrapped(p *prefab) *prefab {
	root := &p.nodes[0]
	isEmpty := root.layers == nil && root.mesh.Triangles == nil && root.transform == identity()
	isChild := func(n prefabNode) bool { return n.parent == 0 }
	if !isEmpty || len(p.nodes) == 1 || slices.ContainsFunc(p.nodes[2:], isChild) {
		return p
	}
	in := newInstance(p.file, p)
	if !given(l.topmost(in, 1, world.Bodies)) || given(l.topmost(in, 1, world.Joints)) { // It may hang from the root.
		return p
	}
	return p.withoutRoot()
}

// loadListedPrefabs builds a level's "prefabs", which may be nil.
func (l *loader) loadListedPrefabs(list *jsontree.Value) {
	if list == nil {
		return
	}
	if list.Kind != jsontree.List {
		l.problems.add(list.Want("a list, in [ ]"))
		return
	}
	list = list.Open()
	for i := 0; i < len(list.Items) && !l.problems.full(); i++ {
		name, err := list.Items[i].Str()
		if err != nil {
			l.problems.add(err)
		} else if _, err := l.template(l.origin, name, l.folder); err != nil {
			l.problems.add(list.Items[i].Errorf("%w", err))
		}
	}
}

// offerForSpawning adds each prefab that the level places, and each built-in one. None is built until it is needed, and
// none adds to the files that a guest or a replay must be given: the first are among those,
// and every game has the rest.
func (l *loader) offerForSpawning(instances []*instance) {
	library := l.frame.Library()
	later := &lateLoader{loader: *l}
	later.frame = world.NewFrame(library)
	later.scenes = builtInScenes{l.scenes}
	later.unchecked = nil
	later.inPlay = true
	offer := func(file string) {
		if _, known := l.templates[file]; !known && file != "" {
			l.templates[file] = library.AddPrefab(file, func() (*ecs.World, error) { return later.build(file) })
		}
	}
	for _, in := range instances {
		offer(in.prefab.file)
	}
	for _, name := range l.scenes.BuiltIn() {
		offer(name)
	}
}

// lateLoader builds templates in play. Each comes out the same whichever others were built before it.
type lateLoader struct {
	lock sync.Mutex
	loader
}

func (l *lateLoader) build(file string) (*ecs.World, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.triangles = 0
	p, err := l.prefabFor(world.User, file, "")
	if err != nil {
		return nil, err
	}
	b := l.newTemplateBuilder()
	return b.stores, b.buildTemplate(p)
}

// builtInScenes reads no file, as a guest or a replay has only those that were read while the level loaded.
type builtInScenes struct{ Scenes }

func (s builtInScenes) Scene(file string) (*Scene, error) {
	if IsModel(file) && s.Origin(path.Dir(file)) == world.User {
		return nil, notLoaded(file)
	}
	return s.BuiltInScene(file)
}

func (builtInScenes) LoadSound(file, _ string) error { return notLoaded(file) }

func notLoaded(file string) error {
	return fmt.Errorf(`the level has not loaded %s: list the prefab that uses it in "prefabs"`, jsontree.Quote(file))
}
