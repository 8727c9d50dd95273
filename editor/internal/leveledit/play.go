package leveledit

import (
	"fmt"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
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

// Tuned returns what a played frame has otherwise than the level, given the paths of the edits made in play.
func (ed *Editor) Tuned(played *world.Frame, edited []string) []tuning.Change {
	return tuning.Changes(ed.Frame(), played, edited)
}

// Keep writes into the level the changes that are marked so, as one step.
func (ed *Editor) Keep(changes []tuning.Change) error {
	return ed.Do("Keep what was tuned", func(e *document.Edit) error {
		for _, change := range changes {
			if !change.Keep {
				continue
			}
			if err := change.Write(e, ed.Frame()); err != nil {
				return err
			}
		}
		return nil
	})
}
