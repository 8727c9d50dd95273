package transport

import (
	"errors"
	"net"

	"github.com/pion/dtls/v3/pkg/protocol"
	"github.com/pion/dtls/v3/pkg/protocol/handshake"
	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
)

const (
	// MaxDatagram is the most bytes of UDP payload, sent or accepted.
	MaxDatagram = 1200
	// Overhead is the most that a datagram adds to its packet: a header, the record's real type, and Poly1305's tag.
	Overhead = headerSize + 1 + 16
)

// connectionID is what a listener knows a connection by. Every encrypted record has one (RFC 9146).
type connectionID [4]byte

// readSocket hands over each datagram that is not oversized, until the socket is closed.
func readSocket(socket net.PacketConn, meter *Meter, receive func(datagram []byte, from net.Addr)) {
	buffer := make([]byte, MaxDatagram+1)
	for {
		switch size, from, err := socket.ReadFrom(buffer); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil || size > MaxDatagram:
			meter.Dropped.Add(1)
		default:
			receive(buffer[:size], from)
		}
	}
}

func records(datagram []byte) ([][]byte, error) {
	return recordlayer.ContentAwareUnpackDatagram(datagram, len(connectionID{}))
}

// connectionIDOf returns the ID of the first record that has one.
func connectionIDOf(datagram []byte) (id connectionID, found bool) {
	if isSealed(datagram) {
		return connectionID(datagram[idAt:]), true
	}
	all, _ := records(datagram) // A malformed datagram has none.
	for _, record := range all {
		if record[0] == byte(protocol.ContentTypeConnectionID) {
			return connectionID(record[idAt:]), true
		}
	}
	return id, false
}

// isClientHello is false for whatever is shorter than a cookie, so that no answer is longer than what it answers.
func isClientHello(datagram []byte) bool {
	const typeAt = recordlayer.FixedHeaderSize
	return len(datagram) >= typeAt+handshake.HeaderLength &&
		datagram[0] == byte(protocol.ContentTypeHandshake) && datagram[typeAt] == byte(handshake.TypeClientHello)
}

// unwrapAlert makes a plain record of an alert that has an ID but is not encrypted. pion/dtls refuses a handshake with
// one of those, and cannot read it. Any other datagram is returned as it is.
func unwrapAlert(datagram []byte) []byte {
	const alertSize = 2
	header := recordlayer.Header{ConnectionID: make([]byte, len(connectionID{}))}
	if len(datagram) != header.Size()+alertSize+1 || header.Unmarshal(datagram) != nil ||
		header.ContentType != protocol.ContentTypeConnectionID || header.Epoch != 0 {
		return datagram
	}
	content := datagram[header.Size():][:alertSize]
	header.ContentType = protocol.ContentTypeAlert
	header.ConnectionID = nil
	header.ContentLen = alertSize
	plain, _ := header.Marshal() // It was read from as many bits.
	return append(plain, content...)
}
