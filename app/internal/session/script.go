package session

import (
	"tumbledown/assets"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
	"tumbledown/sim/script"
)

// ReadScript reads a script. With no name it is empty.
func ReadScript(name string, game *assets.Game) (*script.Script, error) {
	if name == "" {
		return &script.Script{}, nil
	}
	text, err := safefile.ReadText(name, level.MaxBytes)
	if err != nil {
		return nil, err
	}
	return script.Parse(name, text, game.Rules.Actions())
}
