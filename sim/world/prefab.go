package world

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Prefab refers to a prefab in the library, by the hash of its name.
type Prefab uint64

// Target makes a field of this type a reference that files write as a prefab's name or path.
func (Prefab) Target() string { return "prefab" }

// AddPrefab adds a prefab that can be spawned in play. Its template, whose first entity is the root, is built when it
// is first needed, by any goroutine. So one that is never spawned costs nothing.
func (l *Library) AddPrefab(name string, build func() (*ecs.World, error)) Prefab {
	prefab := Prefab(l.Intern(name))
	l.prefabs[prefab] = sync.OnceValues(build)
	l.prefabNames = append(l.prefabNames, name)
	return prefab
}

// PrefabNames returns the names of the prefabs that can be spawned. Do not change the slice.
func (l *Library) PrefabNames() []string { return l.prefabNames }

func (l *Library) template(prefab Prefab) (*ecs.World, error) {
	build := l.prefabs[prefab]
	if build == nil {
		return nil, errors.New("there is no such prefab")
	}
	return build()
}

// Template returns the entities that a prefab is spawned from, and its root among them. Do not change them.
// For a prefab that is unset, they are one with no components.
func (l *Library) Template(prefab Prefab) (*ecs.World, ecs.Entity) {
	template, err := l.template(prefab)
	if err != nil {
		template = l.bare
	}
	return template, template.At(0)
}

func newBareTemplate(game *Game) *ecs.World {
	template := ecs.NewWorld(game.components)
	Nodes.Set(template, template.Create(), Node{Local: geom.At(geom.Vec3{}), Scale: geom.V(1, 1, 1)})
	return template
}

// loadPrefab returns the prefab that has a name or a path, with its template.
func (l *Library) loadPrefab(user Origin, name string) (Prefab, *ecs.World, error) {
	if name != "" {
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	}
	if l.stage > 0 { // Its own files are known by their paths from the first level's folder.
		if file := path.Join(l.stages[l.stage].Folder, name); l.prefabs[Prefab(textOf(file))] != nil {
			name = file
		}
	}
	index, err := user.Match("prefab", name, l.prefabNames)
	if err != nil {
		return 0, nil, fmt.Errorf(`%w (one of your own must be placed in the level, or listed in its "prefabs")`, err)
	}
	prefab := Prefab(textOf(l.prefabNames[index]))
	template, err := l.template(prefab)
	return prefab, template, err
}

// FindPrefab returns the prefab that has a name or a path, if it is fit to be spawned as it is.
func (f *Frame) FindPrefab(name string) (Prefab, error) { return f.findPrefab(User, name) }

func (f *Frame) findPrefab(user Origin, name string) (Prefab, error) {
	prefab, template, err := f.library.loadPrefab(user, name)
	if err != nil {
		return 0, err
	}
	probe := Frame{Physics: physics.NewWorld(), entities: template, configs: f.configs, library: f.library}
	for e := range template.All() {
		if _, err := probe.Check(e); err != nil {
			return 0, fmt.Errorf("the prefab %s: %w", jsontree.Quote(probe.Name(e)), err)
		}
	}
	return prefab, nil
}

// CanSpawn reports whether any component names a prefab that has a kind of component in it. It looks at them all.
func (f *Frame) CanSpawn(kind ecs.Kind) (can bool) {
	f.entities.Links(func(link ecs.Link) {
		if link.Target == Prefab(0).Target() && link.ID != 0 {
			template, _ := f.library.Template(Prefab(link.ID))
			for range template.With(kind) {
				can = true
			}
		}
	})
	return can
}
