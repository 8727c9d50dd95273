package netsim

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

func TestWhatAGuestMayNotSayIsDroppedAndCounted(t *testing.T) {
	t.Parallel()
	level := load(t, "")
	for name, bytes := range map[string][]byte{
		"a move out of range":        wire.Encode(&wire.Input{Later: 20, Delta: wire.Delta{Right: -128}}),
		"a pitch out of range":       wire.Encode(&wire.Input{Later: 20, Delta: wire.Delta{Pitch: 20000, Looks: true}}),
		"a button that there is not": wire.Encode(&wire.Input{Later: 20, Delta: wire.Delta{Buttons: 0x80}}),
		"an input for a far tick":    wire.Encode(&wire.Input{Later: 1000, Delta: wire.Delta{Right: 1}}),
		"an input for the same tick": wire.Encode(&wire.Input{Delta: wire.Delta{Right: 1}}),
		"another player's input": wire.Encode(&wire.Tick{
			Deltas: wire.Deltas{{Right: 127}}, Commands: []world.Command{{Kind: world.Leave}},
		}),
		"an edit":                wire.Encode(&wire.Edit{Number: 1, Path: "crate.body.mass", Value: "1"}),
		"a second hello":         wire.Encode(&wire.Hello{Build: level.Build}),
		"a wish for files":       wire.Encode(&wire.Want{Epoch: 1, Files: []int{0}}),
		"a removal":              wire.Encode(&wire.Access{Secrets: []string{wire.NewSecret()}}),
		"a second seat":          wire.Encode(&wire.TakeSeat{}),
		"another player's words": wire.Encode(&wire.Said{Serial: 1, Name: "Host", Text: "hi"}),
		"an end":                 wire.Encode(&wire.End{}),
		"no message":             {0xff, 0xff},
	} {
		n := newNetwork(t, 1)
		host := n.machine(path{}).host(level)
		p := badGuest(host)
		host.onTick = func(tick play.Tick) {
			want(t, tick.Input.Players == wire.Inputs{} && len(tick.Input.Commands) == 0, "%s reached tick %d: %+v",
				name, tick.Frame.Tick, tick.Input)
		}
		p.link.Send(bytes)
		n.run(time.Second / 2)
		want(t, host.room.Counters().Dropped == 1 && len(host.room.Roster().Seats) == 2, "%s: %+v",
			name, host.room.Counters())
	}
}

func TestAGuestsFloodIsLimited(t *testing.T) {
	t.Parallel()
	n, host, other := pair(t, path{}, "")
	host.room.AllowEdits(true)
	p := badGuest(host)
	edits := 0
	before := other.received
	host.onTick = func(tick play.Tick) { edits += len(tick.Input.Commands) }
	const seconds = 5
	for i := range uint32(seconds * 1000) {
		p.link.SendUnreliable([]byte("la"))
		p.link.Send(wire.Encode(&wire.Edit{Number: i + 1, Path: "crate.body.mass", Value: "5"}))
		p.link.Send(wire.Encode(&wire.Resync{Epoch: 1}))
		n.run(ms)
	}
	want(t, len(other.heard) > 0 && len(other.heard) <= 25+100*seconds, "%d voice packets were passed on",
		len(other.heard))
	want(t, edits > 0 && edits <= 240+120*seconds, "%d edits landed", edits)
	want(t, p.blobs > 1 && p.blobs <= 4+seconds, "%d snapshots were made", p.blobs)
	want(t, other.client.Stats().Stalled == 0 && other.received-before < 30_000*seconds,
		"the other guest was sent %d bytes: %+v", other.received-before, other.client.Stats())
}

func TestJoiningOverAndOverMakesFewSnapshots(t *testing.T) {
	t.Parallel()
	const seconds = 3
	n := newNetwork(t, 1)
	host, snapshots := n.machine(path{}).host(load(t, "")), 0
	for n.now < seconds*time.Second {
		var crowd []*stub
		for range 10 {
			crowd = append(crowd, greeter(host, false))
		}
		n.run(100 * ms)
		for _, p := range crowd {
			snapshots += p.blobs
			p.link.Send(wire.Encode(&wire.Bye{}))
		}
		n.run(50 * ms)
	}
	want(t, host.room.Counters().Joins == 200 && snapshots > 32 && snapshots <= 32+8*seconds,
		"%d joins made %d snapshots", host.room.Counters().Joins, snapshots)
}

func TestAMessagePastTheLimitEndsItsConnection(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{}).host(load(t, ""))
	badGuest(host).link.Send(make([]byte, wire.MaxToRoom+1))
	n.until("the room hangs up", time.Second, host.room.Drained)
}

// offer has a stub send a level of some files, which are names and contents in turn.
func (p *stub) offer(packed func(index int) []byte, files ...string) {
	level := wire.Level{Epoch: 1}
	for file := range slices.Chunk(files, 2) {
		level.Files = append(level.Files, wire.Entry{
			Name: file[0], Size: len(file[1]), Hash: sha256.Sum256([]byte(file[1])),
		})
	}
	p.say(&level)
	for index := range level.Files {
		p.link.SendBlob(wire.Encode(&wire.File{Epoch: 1, Index: index}), packed(index))
	}
	p.run(time.Second)
}

// stored returns a Zstandard frame of one block that is not compressed (RFC 8878).
func stored(data string) []byte {
	frame := binary.LittleEndian.AppendUint32([]byte{0x28, 0xb5, 0x2f, 0xfd, 0xa0}, uint32(len(data)))
	return append(binary.LittleEndian.AppendUint32(frame, uint32(len(data))<<3|1)[:len(frame)+3], data...)
}

func TestAHostsLevelIsCheckedAndStaysInTheCache(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	private := filepath.Join(root, "private.gltf")
	want(t, os.WriteFile(private, []byte(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{}]}`),
		0o600) == nil, "cannot write")
	for words, files := range map[string][]string{
		"level.json:1:": {
			"level.json", `{"entities": [{"position": 7}]}`,
			"../../escaped.glb", "x", filepath.Join(root, "escaped.glb"), "y",
		},
		"file does not exist":    {"level.json", fmt.Sprintf(`{"entities": [{"prefab": %q}]}`, private)},
		"\ufffd[2J":              {"\x1b[2J", `]`},
		"not the file that was ": {"level.json", `{}`, "swapped", "this"},
	} {
		for name, data := range load(t, "").Assets.Files() {
			files = append(files, name, string(data))
		}
		p, guest := badHost(newNetwork(t, 1), filepath.Join(root, "a", "cache"))
		p.offer(func(index int) []byte {
			if files[2*index] == "swapped" {
				return stored("that")
			}
			return stored(files[2*index+1])
		}, files...)
		guest.wantEnd(words)
	}
	outside, _ := filepath.Glob(filepath.Join(root, "*"))
	beside, _ := filepath.Glob(filepath.Join(root, "a", "*"))
	want(t, len(outside) == 2 && len(beside) == 1, "it wrote outside the cache: %v %v", outside, beside)
}

// begun returns a stub that has given a guest a level, and told it that ticks will follow.
func begun(n *network, level *content.Level) (*stub, *machine) {
	p, guest := badHost(n, "")
	p.say(&wire.Level{Epoch: 1, Files: level.Entries()})
	p.link.SendBlob(wire.Encode(&wire.File{Epoch: 1}), level.Packed(0))
	p.say(&wire.Begin{Epoch: 1}, &wire.Tick{Commands: []world.Command{{Kind: world.Join}}})
	return p, guest
}

func TestAHostsSnapshotIsChecked(t *testing.T) {
	t.Parallel()
	level := load(t, "")
	good, later := snapshot.Append(nil, level.Start()), level.Start()
	later.Step(&world.Input{})
	for words, packed := range map[string][]byte{
		"the snapshot is damaged: ": level.PackSnapshot(good[:len(good)-1]),
		"the snapshot is damaged":   []byte("not even compressed"),
		"of the wrong tick":         level.PackSnapshot(snapshot.Append(nil, later)),
	} {
		p, guest := begun(newNetwork(t, 1), level)
		p.link.SendBlob(wire.Encode(&wire.Snapshot{Epoch: 1}), packed)
		guest.wantEnd(words)
	}
}
