package leveledit

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// spawnPoint is the component that a level starts its players at.
const spawnPoint = "spawn_point"

// IsSpawnPoint reports whether players start at an entity.
func (ed *Editor) IsSpawnPoint(e ecs.Entity) bool {
	kind := property.Kind(ed.Frame(), spawnPoint)
	return kind != nil && ed.Frame().Stores().Has(e, kind)
}

// Start returns where the first player starts.
func (ed *Editor) Start() geom.Pose {
	if kind := property.Kind(ed.Frame(), spawnPoint); kind != nil {
		for e := range ed.Frame().Stores().With(kind) {
			return ed.Frame().Pose(e)
		}
	}
	return geom.At(geom.Vec3{})
}

// From returns the level with a first spawn point on the floor under a camera,
// or failing that on the floor that it looks at.
func (ed *Editor) From(camera geom.Pose) (*assets.Level, error) {
	for _, along := range [...]geom.Vec3{geom.Up(-1), camera.Orientation.Forward()} {
		hit, found := ed.Surface(viewport.Ray{From: camera.Position, Along: along}, nil)
		if !found || hit.Normal.Y <= floorNormalY {
			continue
		}
		yaw, _ := geom.YawPitch(camera.Orientation.Forward())
		name := "camera"
		for ed.Owner(name) != 0 {
			name += "_"
		}
		entry := fmt.Sprintf(`{"name": %q, "position": %s, "rotation": %s, "components": {%q: {}}}`,
			name, document.Vector(hit.Position), document.Vector(geom.Up(yaw/geom.Degree)), spawnPoint)
		return ed.load(ed.Snapshot().WithFirst(entry).Text())
	}
	return ed.Loaded()
}

// Tuning is a value that was changed in play.
type Tuning struct {
	property.Edit
	Was  string
	Keep bool

	config string
	entity ecs.Entity
}

// Tuned returns what a played frame has otherwise than the level: every key of a config, and those
// of components that one of the paths of the inspector's edits named. The game changes others by itself.
func (ed *Editor) Tuned(played *world.Frame, edited []string) (tunings []Tuning) {
	f := ed.Frame()
	add := func(t Tuning, path property.Path, now ecs.Value, was *ecs.Value) {
		for _, t.Edit = range property.Differences(path, now, was) {
			before := was
			for _, key := range t.Keys[len(path.Keys):] {
				before = property.Member(before, key)
			}
			t.Was = property.JSON(*before)
			if t.config != "" || wasEdited(t.String(), edited) {
				tunings = append(tunings, t)
			}
		}
	}
	for _, name := range f.Library().ConfigNames() {
		was, _ := f.InspectConfig(name)
		if now, err := played.InspectConfig(name); err == nil {
			add(Tuning{config: name, Keep: true}, property.ConfigPath(name), now, &was)
		}
	}
	for e := range f.Stores().All() {
		name := f.Name(e)
		if ed.owners[e] == nil || !slices.ContainsFunc(edited, func(path string) bool {
			return strings.HasPrefix(path, name+".")
		}) {
			continue
		}
		for _, kind := range ed.Kinds() {
			if twin := played.Find(name); f.Stores().Has(e, kind) && played.Stores().Has(twin, kind) {
				now := property.Editable(played.Stores().Read(twin, kind, played.Names()))
				add(Tuning{entity: e, Keep: true}, property.Path{Owner: name, Keys: []string{kind.Name()}},
					now, new(ed.read(e, kind)))
			}
		}
	}
	return tunings
}

func wasEdited(path string, edited []string) bool {
	return slices.ContainsFunc(edited, func(other string) bool {
		return strings.HasPrefix(other+".", path+".") || strings.HasPrefix(path, other+".")
	})
}

// Keep writes into the level the tunings that are marked so, as one step.
func (ed *Editor) Keep(tunings []Tuning) {
	ed.do("Keep what was tuned", func(e *document.Edit) {
		for _, t := range tunings {
			switch {
			case !t.Keep:
			case t.config != "":
				e.Set(document.Level, ed.ConfigPath(t.config, t.Keys...), t.JSON)
			case ed.owners[t.entity] != nil:
				e.Set(ed.owners[t.entity].entry.ID, ed.pathTo(t.entity, t.Keys...), t.JSON)
			}
		}
	})
}
