package transport

import (
	"bytes"
	"testing"
	"testing/synctest"
)

func TestOnlyAnUntouchedPacketOfTheOtherEndIsOpenedAndOnlyOnce(t *testing.T) {
	inMemory(t, func(n *network) {
		l := n.listen()
		ann, bo := n.guest(name("ann")), n.guest(name("bo"))
		ann.echoes("first")
		bo.echoes("first")
		held := func(g *Conn, to connectionID) (datagram []byte) {
			g.sealer.to = to
			g.sealer.seal([]byte("held"), func(sealed []byte) { datagram = bytes.Clone(sealed) })
			return datagram
		}
		genuine := held(ann.Conn, ann.sealer.to)
		answers := n.sentTo(name("ann"))
		reflected := bytes.Clone(answers[len(answers)-1])
		copy(reflected[idAt:], ann.sealer.to[:])
		bad := [][]byte{reflected, held(bo.Conn, ann.sealer.to), append(bytes.Clone(genuine), 0)}
		for i := range genuine {
			changed := bytes.Clone(genuine)
			changed[i] ^= 0x40
			bad = append(bad, changed, genuine[:i])
		}
		for _, datagram := range bad {
			n.inject(datagram, name("ann"))
			synctest.Wait()
		}
		if got := len(n.sentTo(name("ann"))); got != len(answers) {
			n.Fatalf("%d bad datagrams were answered", got-len(answers))
		}
		dropped := l.meter.Dropped.Load()
		for range 3 {
			n.inject(genuine, name("ann"))
			synctest.Wait()
		}
		if got := len(n.sentTo(name("ann"))); got != len(answers)+1 || l.meter.Dropped.Load() != dropped+2 {
			n.Errorf("three copies had %d answers", got-len(answers))
		}
	})
}
