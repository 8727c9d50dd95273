package sim

import (
	"tumbledown/sim/internal/levelschema"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// JSONSchema returns the schema by which a text editor completes a level, with every component and config.
func JSONSchema(scenes level.Scenes, extensions ...world.System) ([]byte, error) {
	f, err := Load(level.File{Text: []byte("{}")}, scenes, 0, extensions...)
	if err != nil {
		return nil, err
	}
	return levelschema.Write(f, scenes)
}
