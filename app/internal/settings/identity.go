package settings

import (
	"crypto/rand"
	"path/filepath"
	"strings"

	"tumbledown/app/internal/jsonfile"
	"tumbledown/internal/safefile"
)

// Identity returns the secret by which a game that is started again gets its avatar back.
// It has a file of its own, because people pass their settings round.
func Identity(folder string) string {
	path := filepath.Join(folder, "identity")
	kept, _ := safefile.ReadText(path, jsonfile.MaxBytes)
	identity := strings.TrimSpace(string(kept))
	if identity == "" {
		identity = rand.Text()
		_ = safefile.WriteSecret(path, []byte(identity)) // Unsaved, it still serves until the program ends.
	}
	return identity
}
