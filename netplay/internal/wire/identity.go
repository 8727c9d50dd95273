package wire

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"
)

// Identity is a player's private key. It never travels.
type Identity struct{ key ed25519.PrivateKey }

// NewIdentity returns the identity that follows from a player's secret.
func NewIdentity(secret string) Identity {
	seed := sha256.Sum256([]byte("tumbledown identity\x00" + secret))
	return Identity{ed25519.NewKeyFromSeed(seed[:])}
}

// ID returns what everyone may know the player by.
func (i Identity) ID() ID { return idOf(i.key.Public().(ed25519.PublicKey)) }

// ID is the fingerprint of an identity's public key.
type ID [16]byte

func idOf(key ed25519.PublicKey) ID {
	hash := sha256.Sum256(key)
	return ID(hash[:len(ID{})])
}

func (id ID) String() string { return hex.EncodeToString(id[:]) }

// Signature shows that the owner of an [ID] vouches for some bytes.
type Signature struct {
	key   [ed25519.PublicKeySize]byte
	proof [ed25519.SignatureSize]byte
}

// Sign vouches for some bytes.
func (i Identity) Sign(message []byte) (s Signature) {
	copy(s.key[:], i.key.Public().(ed25519.PublicKey))
	copy(s.proof[:], ed25519.Sign(i.key, message))
	return s
}

// Signer returns who signed, and whether it was these bytes that they signed.
func (s *Signature) Signer(message []byte) (id ID, valid bool) {
	return idOf(s.key[:]), ed25519.Verify(s.key[:], message, s.proof[:])
}

func (s *Signature) code(c *coder) {
	c.fixed(s.key[:])
	c.fixed(s.proof[:])
}
