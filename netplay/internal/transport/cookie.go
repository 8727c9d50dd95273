package transport

import (
	"bytes"
	"crypto/hmac"
	"net"
	"strconv"
	"time"
)

// A cookie is how a client proves that it receives at an address. The listener sends it there as a datagram, which
// costs it no memory, as in IKEv2 (RFC 7296, section 2.6), and the client puts it before its next datagram.
//
// A busy listener asks for one before a handshake, since pion/dtls keeps a whole connection to remember DTLS's own
// cookie in. Any listener asks for one before it sends a connection's traffic to a new address (RFC 9146, section 6),
// and so does a client. Its cookie is followed by the connection's ID, as the listener has many.
const (
	cookieMark = 8 // its first byte, with which no DTLS record begins (RFC 7983)
	cookieSize = 17
)

// cookieFor returns what only somebody who receives at an address can know, and only for a minute.
func cookieFor(key Key, address net.Addr) []byte {
	minute := strconv.FormatInt(time.Now().Unix()/60, 10)
	return append([]byte{cookieMark}, key.Derive("cookie", address.String(), minute)[:cookieSize-1]...)
}

func proves(cookie []byte, key Key, address net.Addr) bool {
	return cookie != nil && hmac.Equal(cookie, cookieFor(key, address))
}

// cutCookie returns the cookie that a datagram begins with, or nil, and the rest.
func cutCookie(datagram []byte) (cookie, rest []byte) {
	if len(datagram) < cookieSize || datagram[0] != cookieMark {
		return nil, datagram
	}
	return bytes.Clone(datagram[:cookieSize]), datagram[cookieSize:]
}
