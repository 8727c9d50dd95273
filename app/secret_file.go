package app

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"strings"

	"tumbledown/internal/safefile"
)

// secretLine has a check, so that damage is told, and does not quietly change every invite.
func secretLine(secret string) string {
	return fmt.Sprintf("tumbledown-secret %s %08x", secret, crc32.ChecksumIEEE([]byte(secret)))
}

// keepSecret returns the secret in a file, which it makes if there is none. It never changes one that is there.
// With no name, there is no secret.
func keepSecret(file string) (string, error) {
	if file == "" {
		return "", nil
	}
	text, err := safefile.ReadText(file, 1<<10)
	if errors.Is(err, fs.ErrNotExist) {
		secret := rand.Text()
		return secret, safefile.WriteSecret(file, []byte(secretLine(secret)+"\n"))
	}
	if err != nil {
		return "", err
	}
	words := strings.Fields(string(text))
	if len(words) != 3 || strings.Join(words, " ") != secretLine(words[1]) {
		return "", fmt.Errorf("%s: this file is damaged, or is not one that serve made. "+
			"Put back a copy, or give a name that no file has, which makes new invites", file)
	}
	return words[1], nil
}
