package wire

import (
	"crypto/rand"
	"encoding/base32"
	"strings"
)

// SecretLength is how many letters an invite's secret has. They are those of base 32 (RFC 4648), in lower case.
const SecretLength = 26

// NewSecret returns a secret for an invite.
func NewSecret() string { return strings.ToLower(rand.Text()[:SecretLength]) }

// SecretOf spells the first 130 bits of a key as a secret.
func SecretOf(key []byte) string {
	return strings.ToLower(base32.StdEncoding.EncodeToString(key)[:SecretLength])
}

// Access says who may enter a room. Every guest is sent it, so that the room can outlive its host.
// A guest hands it on to the successor, who may have been away when it last changed.
type Access struct {
	// Secrets are the room's, oldest first. The last lets anyone in, and the others only those who have a seat.
	Secrets   []string
	Banned    []ID
	Signature Signature // the host's, of [Access.Signed]
}

// Secret returns that of the present invite.
func (m *Access) Secret() string { return m.Secrets[len(m.Secrets)-1] }

// Signed returns the bytes that the signature is of.
func (m *Access) Signed() []byte { return Encode(&Access{Secrets: m.Secrets, Banned: m.Banned}) }

func (m *Access) code(c *coder) {
	list(c, &m.Secrets, MaxSecrets, func(secret *string) {
		c.text(secret, SecretLength)
		c.require(len(*secret) == SecretLength && strings.Trim(*secret, "abcdefghijklmnopqrstuvwxyz234567") == "")
	})
	c.require(len(m.Secrets) > 0)
	list(c, &m.Banned, MaxBanned, func(id *ID) { c.fixed(id[:]) })
	m.Signature.code(c)
}
