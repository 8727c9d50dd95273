package history

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"tumbledown/internal/safefile"
)

// Save writes the clip as a replay.
func (c Clip) Save(name string) error {
	data, err := c.encode()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return safefile.Write(name, data)
}

// Export writes the clip's scripts, with a number in the name of each after the first, and says how to run them.
func (c Clip) Export(name string) (directions []string, err error) {
	scripts, err := c.Scripts()
	for i := 0; err == nil && i < len(scripts); i++ {
		s, file := scripts[i], name
		if extension := filepath.Ext(name); i > 0 {
			file = strings.TrimSuffix(name, extension) + "-" + strconv.Itoa(i+1) + extension
		}
		if err = safefile.Write(file, s.Text); err != nil {
			break
		}
		direction := fmt.Sprintf("tumbledown sim %s --players %d --ticks %d --script %s", word(s.Level), s.Players, s.Ticks, word(file))
		if !s.Exact {
			direction += " # It begins in the middle of a game, so it sets the scene as near as a script can, and may go otherwise."
		}
		directions = append(directions, direction)
	}
	return directions, err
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
