package transport

import (
	"bytes"
	"crypto/hmac"
	"net/netip"
	"strconv"
	"time"

	"github.com/pion/dtls/v3/pkg/protocol"
	"github.com/pion/dtls/v3/pkg/protocol/handshake"
	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
)

// DTLS has a cookie by which a client proves its address, but pion/dtls keeps a whole connection to remember it in.
// So a busy listener first asks for a cookie that costs it no memory, as in IKEv2 (RFC 7296, section 2.6).
// It sends the cookie as a datagram, and the client puts that before its ClientHello.
const (
	cookieMark = 8 // its first byte, with which no DTLS record begins (RFC 7983)
	cookieSize = 17
)

// cookieFor returns what only somebody who receives at an address can know, and only for a minute.
func cookieFor(key Key, address netip.AddrPort) []byte {
	minute := strconv.FormatInt(time.Now().Unix()/60, 10)
	return append([]byte{cookieMark}, key.Derive("cookie", address.String(), minute)[:cookieSize-1]...)
}

func proves(cookie []byte, key Key, address netip.AddrPort) bool {
	return cookie != nil && hmac.Equal(cookie, cookieFor(key, address))
}

// cutCookie returns the cookie that a datagram begins with, or nil, and the rest.
func cutCookie(datagram []byte) (cookie, rest []byte) {
	if len(datagram) < cookieSize || datagram[0] != cookieMark {
		return nil, datagram
	}
	return bytes.Clone(datagram[:cookieSize]), datagram[cookieSize:]
}

// isClientHello is false for whatever is shorter than a cookie, so that no answer is longer than what it answers.
func isClientHello(datagram []byte) bool {
	const typeAt = recordlayer.FixedHeaderSize
	return len(datagram) >= typeAt+handshake.HeaderLength &&
		datagram[0] == byte(protocol.ContentTypeHandshake) && datagram[typeAt] == byte(handshake.TypeClientHello)
}
