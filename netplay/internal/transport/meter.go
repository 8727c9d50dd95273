package transport

import (
	"io"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/logging"
)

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
