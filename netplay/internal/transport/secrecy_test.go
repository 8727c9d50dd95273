package transport

import (
	"bytes"
	"errors"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/dtls/v3"

	"tumbledown/tests/testenv"
)

func TestAGuestTakesNoKeyThatFollowsFromTheSecretAlone(t *testing.T) {
	inMemory(t, func(n *network) {
		s := n.socket(server)
		p := newPipe(s, &Meter{}, 1<<16, s.close)
		var err error
		p.secure, err = dtls.ServerWithOptions(p, name("ann"), withShared[dtls.ServerOption](p.meter,
			dtls.WithCipherSuites(dtls.TLS_PSK_WITH_AES_128_GCM_SHA256, dtls.TLS_PSK_WITH_CHACHA20_POLY1305_SHA256),
			dtls.WithPSK(func([]byte) ([]byte, error) { return key.Derive("key"), nil }))...)
		testenv.Must(n, err)
		old := &Conn{pipe: p}
		defer old.Close()
		go readSocket(s, p.meter, func(datagram []byte, _ net.Addr) { p.deliver(datagram, nil) })
		go func() { _ = old.handshake(n.Context()) }() // The guest's side is what is tested.
		if _, err := n.dial(n.socket(name("ann")), key); !errors.Is(err, ErrOtherBuild) {
			n.Errorf("a server with no key exchange gave %v", err)
		}
	})
}

func TestWhatWasOverheardOpensNoConnection(t *testing.T) {
	inMemory(t, func(n *network) {
		l := n.listen()
		ann := n.guest(name("ann"))
		ann.echoes("a private word")
		for _, overheard := range n.sentTo(server) {
			if bytes.Contains(overheard, []byte("private")) {
				n.Error("it travelled in the clear")
			}
			n.inject(overheard, name("eve"))
		}
		for _, answer := range n.sentTo(name("eve")) {
			if _, encrypted := connectionIDOf(answer); encrypted && len(answer) >= Overhead {
				n.Error("the copy got an encrypted answer")
			}
		}
		time.Sleep(2 * handshakeTime)
		if l.clients() != 1 || !ann.echoes("still mine") {
			n.Errorf("there are %d clients, or the first has lost its connection", l.clients())
		}
	})
}

func TestAnAddressThatDoesNotAnswerIsSentLittle(t *testing.T) {
	inMemory(t, func(n *network) {
		began := time.Now()
		_, _ = n.dial(n.socket(name("ann")), key)
		rate := float64(len(slices.Concat(n.sentTo(server)...))) / time.Since(began).Seconds()
		if rate > 1500 {
			n.Errorf("it is sent %.0f bytes a second", rate)
		}
	})
}

func TestAnAlertInTheClearEndsNoConnection(t *testing.T) {
	inMemory(t, func(n *network) {
		n.listen()
		ann := n.guest(name("ann"))
		ann.echoes("first")
		for _, d := range slices.Clone(n.carried) {
			id, _ := connectionIDOf(d.bytes)
			const header, fatal = "\xfe\xfd\x00\x00\x00\x00\x00\x00\x01\x00", "\x02\x50"
			n.carry(datagram{[]byte("\x15" + header + "\x00\x02" + fatal), d.from, d.to})
			n.carry(datagram{[]byte("\x19" + header + string(id[:]) + "\x00\x03" + fatal + "\x15"), d.from, d.to})
		}
		synctest.Wait()
		if !ann.echoes("still here") {
			n.Error("it has ended")
		}
	})
}
