package transport

import (
	"crypto/cipher"
	"encoding/binary"
	"sync"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/protocol"
	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
	"github.com/pion/transport/v5/replaydetector"
	"golang.org/x/crypto/chacha20poly1305"
)

// DTLS makes and ends a connection, and the packets between are sealed with keys that it exports, as SRTP's are
// (RFC 5764). pion/dtls would start three goroutines for each packet in and out, which a server cannot afford.
//
// A sealed packet has the form of a record with a connection ID (RFC 9146), in an epoch that DTLS does not use: a
// header, and then the packet and its type under ChaCha20-Poly1305. All of the header is authenticated, and its epoch
// and number are the nonce. Each direction has its own key.
const (
	sealedEpoch = 2
	epochAt     = 3 // after the type and the version; the number follows
	idAt        = recordlayer.FixedHeaderSize - 2
	headerSize  = recordlayer.FixedHeaderSize + len(connectionID{})

	replayWindow = 1024 // A level's packets come fast enough to overtake hundreds.
)

func isSealed(datagram []byte) bool {
	return len(datagram) >= Overhead && datagram[0] == byte(protocol.ContentTypeConnectionID) &&
		binary.BigEndian.Uint16(datagram[epochAt:]) == sealedEpoch
}

// direction is one of a connection's two.
type direction struct {
	aead  cipher.AEAD
	nonce [chacha20poly1305.NonceSize]byte
}

func (d *direction) nonceOf(header []byte) []byte {
	copy(d.nonce[4:], header[epochAt:idAt])
	return d.nonce[:]
}

// sealer is for any goroutine.
type sealer struct {
	direction
	lock     sync.Mutex
	to       connectionID
	next     uint64
	datagram []byte
}

// opener is for one goroutine.
type opener struct {
	direction
	seen replaydetector.ReplayDetector
}

// exportKeys returns one end's part in both directions.
func exportKeys(state *dtls.State, isServer bool, peer connectionID) (*sealer, *opener, error) {
	const size = chacha20poly1305.KeySize
	keys, err := state.ExportKeyingMaterial("EXPERIMENTAL tumbledown packets", nil, 2*size)
	if err != nil {
		return nil, nil, err
	}
	own, theirs := keys[:size], keys[size:]
	if isServer {
		own, theirs = theirs, own
	}
	s := &sealer{to: peer}
	o := &opener{seen: replaydetector.New(replayWindow, recordlayer.MaxSequenceNumber)}
	s.aead, _ = chacha20poly1305.New(own) // Only a key of another size fails.
	o.aead, _ = chacha20poly1305.New(theirs)
	return s, o, nil
}

// seal hands a packet's datagram to send, which must not keep it.
func (s *sealer) seal(packet []byte, send func(datagram []byte)) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.next > recordlayer.MaxSequenceNumber { // A nonce must never come twice.
		return
	}
	version := protocol.Version1_2
	header := s.datagram[:0]
	header = append(header, byte(protocol.ContentTypeConnectionID), version.Major, version.Minor)
	header = binary.BigEndian.AppendUint64(header, sealedEpoch<<48|s.next)
	header = append(header, s.to[:]...)
	header = binary.BigEndian.AppendUint16(header, uint16(len(packet)+Overhead-headerSize))
	s.next++
	plain := append(append(header, packet...), byte(protocol.ContentTypeApplicationData))
	s.datagram = s.aead.Seal(plain[:headerSize], s.nonceOf(header), plain[headerSize:], header)
	send(s.datagram)
}

// open decrypts a sealed datagram in place. It returns whether that was genuine and no repeat, and the newest so far.
func (o *opener) open(datagram []byte) (packet []byte, genuine, newest bool) {
	header, body := datagram[:headerSize], datagram[headerSize:]
	accept, fresh := o.seen.Check(binary.BigEndian.Uint64(header[epochAt:]) & recordlayer.MaxSequenceNumber)
	if !fresh {
		return nil, false, false
	}
	plain, err := o.aead.Open(body[:0], o.nonceOf(header), body, header)
	if err != nil {
		return nil, false, false
	}
	return plain[:len(plain)-1], true, accept()
}
