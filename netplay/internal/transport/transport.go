// Package transport carries sealed packets over any [net.PacketConn] that it is handed. Their keys come from a DTLS
// handshake, by an invite's secret.
// Once that is closed, its reads must fail with [net.ErrClosed]. Its addresses need not be IP addresses.
//
// It opens no socket, knows nothing of the game, and imports nothing of the project.
package transport

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/crypto/elliptic"
)

// Key opens one room.
type Key struct{ Room, Secret string }

// Derive returns a secret that follows from the key and some words, and gives neither away.
func (k Key) Derive(words ...string) []byte {
	mac := hmac.New(sha256.New, []byte(k.Secret))
	mac.Write([]byte(strings.Join(append([]string{"tumbledown", k.Room}, words...), "\x00")))
	return mac.Sum(nil)
}

// identity is sent in the clear. With a wrong key DTLS would only fall silent, but a wrong identity is refused at once.
func (k Key) identity() []byte { return k.Derive("identity")[:16] }

// suite mixes the invite's key with one that the two ends agree on and then forget. So the secret opens no recorded
// traffic, whether it leaks later or the listener is another guest.
const suite = dtls.TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256

// withShared adds the options that both sides have to one side's own.
func withShared[T any](meter *Meter, options ...T) []T {
	for _, shared := range []dtls.Option{
		dtls.WithEllipticCurves(elliptic.X25519),
		dtls.WithExtendedMasterSecret(dtls.RequireExtendedMasterSecret),
		// A lost flight would cost a second.
		dtls.WithFlightInterval(100 * time.Millisecond), dtls.WithDisableRetransmitBackoff(true),
		dtls.WithLoggerFactory(meter),
	} {
		options = append(options, shared.(T))
	}
	return options
}

// Conn is a connection whose handshake is done.
type Conn struct {
	pipe    *pipe
	key     Key
	binding []byte
	first   []byte // the packet that a listener has waited for

	isServer bool
	sealer   *sealer // or nil, if DTLS carries the packets
	opener   *opener
	ended    atomic.Bool
}

// LocalAddr returns the socket's address.
func (c *Conn) LocalAddr() net.Addr { return c.pipe.LocalAddr() }

// Socket returns what it runs over.
func (c *Conn) Socket() net.PacketConn { return c.pipe.socket }

// RemoteAddr returns where packets are sent. At a listener, that follows the client.
func (c *Conn) RemoteAddr() net.Addr { return c.pipe.remote() }

// Key returns the key by which it was made.
func (c *Conn) Key() Key { return c.key }

// Send sends a packet, or loses it, as the network might.
func (c *Conn) Send(packet []byte) {
	switch {
	case c.sealer == nil:
		_, _ = c.pipe.secure.Write(packet)
	case !c.ended.Load():
		c.sealer.seal(packet, func(datagram []byte) { _, _ = c.pipe.WriteTo(datagram, c.RemoteAddr()) })
	}
}

// Secret returns that of its key.
func (c *Conn) Secret() string { return c.key.Secret }

// Binding returns bytes that both ends have, and no other connection does (RFC 5705).
func (c *Conn) Binding() []byte { return c.binding }

// handshake completes a connection.
func (c *Conn) handshake(ctx context.Context) error {
	err := c.pipe.secure.HandshakeContext(ctx)
	if err != nil {
		return err
	}
	state, known := c.pipe.secure.ConnectionState()
	if !known {
		return net.ErrClosed
	}
	if state.CipherSuiteID != suite {
		c.binding = []byte(rand.Text()) // Nobody can sign it, so they get no further than being told of the builds.
		return nil
	}
	peer := c.pipe.peerID.Load()
	if peer == nil {
		return errors.New("the other end has no connection ID")
	}
	c.binding, err = state.ExportKeyingMaterial("EXPORTER-Channel-Binding", nil, sha256.Size)
	if err != nil {
		return err
	}
	c.sealer, c.opener, err = exportKeys(&state, c.isServer, *peer)
	if err == nil {
		go c.awaitEnd()
	}
	return err
}

// awaitEnd keeps DTLS reading, for the other end's goodbye.
func (c *Conn) awaitEnd() {
	for _, open := c.readRecord(); open; _, open = c.readRecord() {
		c.pipe.meter.Dropped.Add(1)
	}
	c.ended.Store(true)
	select {
	case c.pipe.sealed <- arrival{}: // It wakes the reader.
	default:
	}
}

// awaitFirst waits for a packet. A client that dials several addresses at once uses only one of its connections.
func (c *Conn) awaitFirst(ctx context.Context) error {
	defer context.AfterFunc(ctx, c.Close)()
	var open bool
	if c.first, open = c.read(); !open {
		return net.ErrClosed
	}
	return nil
}

// Close ends the connection, and closes its socket if it was dialled.
func (c *Conn) Close() {
	c.ended.Store(true)
	_ = c.pipe.secure.Close() // Only its close_notify can fail.
	_ = c.pipe.Close()
}

// Serve hands over each packet as it comes, until the connection is closed by either side.
func (c *Conn) Serve(receive func(packet []byte)) {
	if c.first != nil {
		receive(c.first)
	}
	for packet, open := c.read(); open; packet, open = c.read() {
		receive(packet)
	}
}

// read waits for a packet, or for the end. Those that came before the end are still read.
func (c *Conn) read() (packet []byte, open bool) {
	if c.opener == nil {
		return c.readRecord()
	}
	for !c.ended.Load() || len(c.pipe.sealed) > 0 {
		next := <-c.pipe.sealed
		if next.datagram == nil {
			continue
		}
		packet, genuine, newest := c.opener.open(next.datagram)
		if newest && next.newAddress != nil {
			c.pipe.moved.Store(new(next.newAddress))
		}
		if genuine {
			return packet, true
		}
		c.pipe.meter.Dropped.Add(1)
	}
	return nil, false
}

func (c *Conn) readRecord() (packet []byte, open bool) {
	buffer := make([]byte, MaxDatagram)
	for {
		size, err := c.pipe.secure.Read(buffer)
		switch {
		case err == nil:
			return buffer[:size], true
		case errors.Is(err, io.EOF) || errors.Is(err, net.ErrClosed) || errors.Is(err, dtls.ErrConnClosed):
			return nil, false
		default:
			c.pipe.meter.Dropped.Add(1)
		}
	}
}
