package history

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tumbledown/assets"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
	"tumbledown/sim/script"
)

// Save writes the clip as a replay.
func (c Clip) Save(name string) error {
	data, err := c.encode()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return safefile.Write(name, data)
}

func scriptsOf(game *assets.Game) safefile.Kind {
	return safefile.Kind{Name: "a script", Is: func(file string) bool {
		text, err := safefile.ReadText(file, level.MaxBytes)
		if err == nil {
			_, err = script.Parse(file, text, game.Rules.Actions())
		}
		return err == nil
	}}
}

// Export writes the clip's scripts, with a number in the name of each after the first, and says how to run them.
func (c Clip) Export(name string) (directions []string, err error) {
	all, err := c.Scripts()
	if err != nil {
		return nil, err
	}
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for i, s := range all {
		if i > 0 {
			name = stem + "-" + strconv.Itoa(i+1) + extension
		}
		if err := scriptsOf(s.Level.Game).Write(name, s.Text); err != nil {
			return directions, err
		}
		played, err := nameFor(s.Level, stem)
		if err != nil {
			return directions, err
		}
		direction := fmt.Sprintf("tumbledown sim %s --players %d --ticks %d --script %s",
			word(played), s.Players, s.Ticks, word(name))
		if !s.Exact {
			direction += " # It begins in the middle of a game, " +
				"so it sets the scene as near as a script can, and may go otherwise."
		}
		directions = append(directions, direction)
	}
	return directions, nil
}

// nameFor returns what to call a level on a command line. A replay does not tell where its level was, so unless that
// is built in or lies in the working folder, it is packed beside the script.
func nameFor(l *assets.Level, stem string) (string, error) {
	if filepath.IsLocal(l.Name) {
		if found, err := l.Game.Open(l.Name); err == nil && bytes.Equal(found.Text, l.Text) {
			return l.Name, nil
		}
	}
	packed, err := l.Pack()
	if err != nil {
		return "", err
	}
	var name string
	for name = range safefile.Names(stem, assets.PackExtension) {
		if there, err := os.ReadFile(name); errors.Is(err, fs.ErrNotExist) || bytes.Equal(there, packed) {
			break
		}
	}
	return name, safefile.Write(name, packed)
}

// word writes a name for a shell. A level's may come from somebody else's replay.
func word(name string) string {
	if name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") == "" {
		return name
	}
	printable := strings.Map(func(letter rune) rune {
		if strconv.IsPrint(letter) {
			return letter
		}
		return '?'
	}, name)
	return "'" + strings.ReplaceAll(printable, "'", `'\''`) + "'"
}
