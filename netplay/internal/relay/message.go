package relay

import (
	"crypto/ed25519"
	"encoding/binary"
	"encoding/hex"
	"net/netip"

	"tumbledown/netplay/internal/transport"
)

// Overhead is what a datagram of the transport grows by, on either path.
const Overhead = 1 + len(Addr{})

// Addr is the other end, by whichever path, and gives no IP address away. A host has one for each guest,
// which names that guest's ticket. To a guest, the host is the zero value.
type Addr [7]byte

// Network returns "relay".
func (Addr) Network() string { return "relay" }

func (a Addr) String() string { return "relay/" + hex.EncodeToString(a[:]) }

// kind is a message's first byte. No datagram of the transport begins with one, so the two share a socket.
type kind byte

const (
	ping      kind = 0xe0 + iota // to the relay: the client is here, and asks how its room is
	challenge                    // the answer to a ticket that it does not know at that address
	request                      // the answer to that: a proof of the address, the room and the ticket
	report                       // from the relay: how the room is
	introduce                    // to a host: where a guest is
	goodbye                      // to the relay
	toHost                       // a payload, by way of the relay
	toGuest
	direct // a payload, from end to end
	probe  // from end to end: it opens the sender's NAT, and asks for an echo
	echo
)

// role is what a ticket is for.
type role byte

const (
	asGuest role = iota
	asHost
	asStandby // a successor, or a host that has been told that the room is another's
)

func (r role) hosts() bool { return r >= asHost }

type (
	cookie    [16]byte
	publicKey [ed25519.PublicKeySize]byte
	signature [ed25519.SignatureSize]byte
)

// message is any datagram of the protocol. [message.code] says which kind has which fields.
type message struct {
	kind   kind
	ticket Addr

	cookie            cookie
	role              role
	room, holder      publicKey
	byRoom, byHolder  signature
	state             State
	term              uint32
	stamp             uint32 // the relay's clock, in microseconds
	guest             Addr
	address           netip.AddrPort
	nonce, proofOfKey [8]byte
	payload           []byte
}

const (
	challengeSize = Overhead + len(cookie{})
	probeSize     = Overhead + 16
)

func (m *message) code(c *coder) {
	c.byte((*byte)(&m.kind))
	c.bytes(m.ticket[:])
	switch m.kind {
	case ping, challenge: // A ping's cookie is padding, so that a challenge is no longer.
		c.bytes(m.cookie[:])
	case request:
		c.bytes(m.cookie[:])
		c.byte((*byte)(&m.role))
		c.bytes(m.room[:])
		c.bytes(m.holder[:])
		c.bytes(m.byRoom[:])
		c.bytes(m.byHolder[:])
		c.require(m.role <= asStandby)
	case report:
		c.byte((*byte)(&m.state))
		c.number(&m.term)
		c.number(&m.stamp)
		c.address(&m.address)
		c.require(m.state <= Registered)
	case introduce:
		c.bytes(m.guest[:])
		c.address(&m.address)
	case goodbye:
	case toHost, toGuest, direct:
		c.rest(&m.payload)
	case probe, echo:
		c.bytes(m.nonce[:])
		c.bytes(m.proofOfKey[:])
	default:
		c.require(false)
	}
}

// isMessage tells this protocol's datagrams from the transport's.
func isMessage(datagram []byte) bool {
	return len(datagram) > 0 && kind(datagram[0]) >= ping && kind(datagram[0]) <= echo
}

// decode returns a message, whose payload is a part of the datagram.
func decode(datagram []byte) (m message, valid bool) {
	c := coder{reading: true, data: datagram}
	m.code(&c)
	return m, !c.failed && len(c.data) == 0 && len(datagram) <= transport.MaxDatagram
}

func (m message) appendTo(buffer []byte) []byte {
	c := coder{data: buffer}
	m.code(&c)
	return c.data
}

// signed returns what a request's two signatures are of: all the rest of it.
func (m message) signed() []byte {
	m.byRoom = signature{}
	m.byHolder = signature{}
	return m.appendTo([]byte("tumbledown relay"))
}

// coder reads or writes fields, so that one function gives a message's layout for both.
type coder struct {
	reading, failed bool
	data            []byte
}

func (c *coder) require(holds bool) { c.failed = c.failed || !holds }

func (c *coder) bytes(field []byte) {
	if !c.reading {
		c.data = append(c.data, field...)
		return
	}
	size := copy(field, c.data)
	c.require(size == len(field))
	c.data = c.data[size:]
}

func (c *coder) byte(field *byte) {
	one := [1]byte{*field}
	c.bytes(one[:])
	*field = one[0]
}

func (c *coder) number(field *uint32) {
	var four [4]byte
	binary.BigEndian.PutUint32(four[:], *field)
	c.bytes(four[:])
	*field = binary.BigEndian.Uint32(four[:])
}

func (c *coder) address(field *netip.AddrPort) {
	ip := field.Addr().As16()
	var port [2]byte
	binary.BigEndian.PutUint16(port[:], field.Port())
	c.bytes(ip[:])
	c.bytes(port[:])
	*field = netip.AddrPortFrom(netip.AddrFrom16(ip).Unmap(), binary.BigEndian.Uint16(port[:]))
}

func (c *coder) rest(field *[]byte) {
	if !c.reading {
		c.bytes(*field)
		return
	}
	*field = c.data
	c.data = nil
}
