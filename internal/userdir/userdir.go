// Package userdir names the game's folders on this machine. It imports nothing of the project.
//
// For a user with no home, they are in the temporary folder, where what they hold lasts for a while.
package userdir

import (
	"cmp"
	"os"
	"path/filepath"
)

// Config returns the folder of the settings, the saves and the player's own levels, or a path inside it.
func Config(inside ...string) string { return under(os.UserConfigDir, inside) }

// Cache returns the folder of what can be fetched or made again, or a path inside it.
func Cache(inside ...string) string { return under(os.UserCacheDir, inside) }

func under(users func() (string, error), inside []string) string {
	folder, _ := users()
	return filepath.Join(cmp.Or(folder, os.TempDir()), "tumbledown", filepath.Join(inside...))
}
