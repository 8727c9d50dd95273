package sim

import (
	"tumbledown/sim/internal/levelschema"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// JSONSchema returns the schema by which a text editor completes a level, with every component and config.
func JSONSchema(game *world.Game, scenes level.Scenes) ([]byte, error) {
	f, err := level.Load(game, level.File{Text: []byte("{}")}, scenes, 0)
	if err != nil {
		return nil, err
	}
	return levelschema.Write(f, scenes)
}
