// Package transport carries packets in DTLS over UDP, keyed by an invite's secret. It knows nothing of the game.
package transport

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/logging"
)

// MaxDatagram is the most bytes of UDP payload, sent or accepted.
const MaxDatagram = 1200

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

// Conditions is a bad network to put on top of the real one.
type Conditions struct {
	Lag    time.Duration // added to the round trip
	Jitter time.Duration // the most that is added to that at random, each way
	Loss   float32       // the share of datagrams that is lost, each way
}

// Meter counts the bytes of UDP payload that pass, and the datagrams that are refused. The zero value is ready.
type Meter struct {
	Up, Down, Dropped atomic.Int64
	Conditions        atomic.Pointer[Conditions]
}

// pass hands a datagram on, under the conditions.
func (m *Meter) pass(datagram []byte, to func([]byte)) {
	switch c := m.Conditions.Load(); {
	case c == nil || *c == Conditions{}:
		to(datagram)
	case rand.Float32() >= c.Loss:
		kept := append([]byte(nil), datagram...)
		time.AfterFunc(c.Lag/2+rand.N(max(c.Jitter, 0)+1), func() { to(kept) })
	}
}

// NewLogger makes the meter DTLS's log, which is the only place where that tells of the records that it drops.
func (m *Meter) NewLogger(scope string) logging.LeveledLogger {
	return dropCounter{logging.NewDefaultLeveledLoggerForScope(scope, logging.LogLevelDisabled, io.Discard), m}
}

type dropCounter struct {
	logging.LeveledLogger
	meter *Meter
}

func (d dropCounter) Debugf(format string, _ ...any) {
	if strings.HasPrefix(format, "discarded") || strings.Contains(format, "failed") {
		d.meter.Dropped.Add(1)
	}
}

// withShared adds the options that both sides have to one side's own.
func withShared[T any](meter *Meter, options ...T) []T {
	for _, shared := range []dtls.Option{
		dtls.WithCipherSuites(dtls.TLS_PSK_WITH_AES_128_GCM_SHA256),
		dtls.WithExtendedMasterSecret(dtls.RequireExtendedMasterSecret),
		// A lost flight would cost a second.
		dtls.WithFlightInterval(100 * time.Millisecond), dtls.WithDisableRetransmitBackoff(true),
		dtls.WithReplayProtectionWindow(1024), // A level's packets come fast enough to overtake hundreds.
		dtls.WithLoggerFactory(meter),
	} {
		options = append(options, shared.(T))
	}
	return options
}

// Conn is a connection whose handshake is done.
type Conn struct {
	Local, Remote netip.AddrPort
	Key           Key

	secure  *dtls.Conn
	pipe    *pipe
	binding []byte
}

// Send sends a packet, or loses it, as the network might.
func (c *Conn) Send(packet []byte) { _, _ = c.secure.Write(packet) }

// Secret returns that of its key.
func (c *Conn) Secret() string { return c.Key.Secret }

// Binding returns bytes that both ends have, and no other connection does (RFC 5705).
func (c *Conn) Binding() []byte { return c.binding }

// shakeHands completes a connection.
func (c *Conn) shakeHands(ctx context.Context) error {
	err := c.secure.HandshakeContext(ctx)
	if err != nil {
		return err
	}
	state, known := c.secure.ConnectionState()
	if !known {
		return net.ErrClosed
	}
	c.binding, err = state.ExportKeyingMaterial("EXPORTER-Channel-Binding", nil, sha256.Size)
	return err
}

// Close ends the connection, and frees its port if it has its own.
func (c *Conn) Close() {
	_ = c.secure.Close() // Only its farewell can fail.
	_ = c.pipe.Close()
}

// Serve hands over each packet as it comes, until the connection is closed by either side.
func (c *Conn) Serve(receive func(packet []byte)) {
	buffer := make([]byte, MaxDatagram)
	for {
		size, err := c.secure.Read(buffer)
		switch {
		case err == nil:
			receive(buffer[:size])
		case errors.Is(err, io.EOF) || errors.Is(err, net.ErrClosed) || errors.Is(err, dtls.ErrConnClosed):
			return
		default:
			c.pipe.meter.Dropped.Add(1)
		}
	}
}
