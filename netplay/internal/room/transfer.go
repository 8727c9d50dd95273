package room

import (
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/snapshot"
)

// offerLevel starts a client on the room's epoch.
func (p *Peer) offerLevel() {
	r := p.room
	p.link.DropBlobs()
	p.stage = fetching
	p.wanted = false
	p.snapshot = nil
	if p.hello.Has == r.level.Hash() {
		p.ready()
		return
	}
	p.hello.Has = wire.Hash{}
	p.send(&wire.Level{Epoch: r.epoch, Files: r.level.Entries()})
}

func (p *Peer) sendFiles(indexes []int, from int) bool {
	if p.stage != fetching || p.wanted || len(indexes) == 0 || indexes[len(indexes)-1] >= len(p.room.level.Entries()) {
		return false
	}
	p.wanted = true
	p.sendNext(indexes, from)
	return true
}

// sendNext compresses the files one after another, and each travels while the next is compressed.
func (p *Peer) sendNext(indexes []int, from int) {
	level, epoch := p.room.level, p.room.epoch
	p.room.hooks.Work(func() func() {
		packed := level.Packed(indexes[0])
		return func() {
			if p.stage != fetching || p.room.epoch != epoch {
				return
			}
			header := wire.File{Epoch: epoch, Index: indexes[0], From: min(from, len(packed))}
			p.link.SendBlob(wire.Encode(&header), packed[header.From:])
			if len(indexes) > 1 {
				p.sendNext(indexes[1:], 0)
			}
		}
	})
}

func (p *Peer) ready() bool {
	if p.stage != fetching {
		return false
	}
	p.stage = waiting
	p.hello.Has = p.room.level.Hash()
	p.snapshot = &wire.Resync{Tick: -1}
	return true
}

func (p *Peer) resync(m *wire.Resync) bool {
	if !p.following() || p.snapshot != nil {
		return false
	}
	p.room.hooks.Log.Warn("desync", "player", p.player(), "name", p.hello.Name, "tick", m.Tick)
	p.room.counters.Desyncs++
	p.snapshot = m
	return true
}

// sendSnapshots sends the snapshots that are owed, but not so often that asking could slow the room.
func (r *Room) sendSnapshots() {
	for p := range r.admitted {
		if p.snapshot == nil || p.following() && p.link.Uploading() {
			continue
		}
		shared := r.playerSnapshots
		if p.seat == nil {
			shared = r.spectatorSnapshots
		}
		if shared.TokensAt(r.now) >= 1 && p.snapshots.AllowN(r.now, 1) {
			shared.AllowN(r.now, 1)
			p.sendSnapshot()
		}
	}
}

func (p *Peer) sendSnapshot() {
	r := p.room
	f := r.frame
	for _, kept := range r.checkpoints {
		if kept != nil && kept.Tick == p.snapshot.Tick {
			f = kept
		}
	}
	p.snapshot = nil
	if p.stage == waiting {
		p.stage = following
		p.send(&wire.Begin{Epoch: r.epoch, Tick: f.Tick, Inputs: wire.AllBetween(&wire.Inputs{}, &r.inputs)})
		if p.seat != nil {
			r.startPlaying(p.seat)
		}
	}
	level := r.level
	header := wire.Snapshot{Epoch: r.epoch, Tick: f.Tick}
	copied := f.Clone()
	r.hooks.Work(func() func() {
		packed := level.PackSnapshot(snapshot.Append(nil, copied))
		return func() {
			if p.following() && r.epoch == header.Epoch {
				p.link.SendBlob(wire.Encode(&header), packed)
			}
		}
	})
}
