package netsim

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/content"
	"tumbledown/sim/level"
	"tumbledown/tests/simtest"
)

var levelMegabytes = flag.Int("megabytes", 10, "the size of the level that three guests download")

// heavy returns a level with five models of some size in all,
// of which half is noise and half is zeros if it is to compress.
func heavy(tb testing.TB, size int, compressible bool) *content.Level {
	tb.Helper()
	const models = 5
	files := map[string][]byte{}
	entities := ""
	noise := rand.NewChaCha8([32]byte{})
	for i := range models {
		data := make([]byte, size/models)
		_, _ = noise.Read(data)
		if compressible {
			clear(data[len(data)/2:])
		}
		files[fmt.Sprint("art/", i, ".bin")] = data
		files[fmt.Sprint("art/", i, ".gltf")] = fmt.Appendf(nil,
			`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{}],
			"buffers":[{"uri":"%d.bin","byteLength":%d}]}`, i, len(data))
		entities += fmt.Sprintf(`, {"name": "statue%d", "prefab": "art/%[1]d.gltf"}`, i)
	}
	for name, data := range load(tb, "").Assets.Files() {
		files[name] = data
	}
	return loadSource(tb,
		simtest.Tumbledown().FromFiles(level.File{Name: "yard.json", Text: fmt.Appendf(nil, yard, entities)}, files))
}

func TestThreeGuestsDownloadALargeLevelAndStallNobody(t *testing.T) {
	t.Parallel()
	const uplink = 2.5e6 // bytes a second, which is 20 Mbit/s
	size := *levelMegabytes * 1e6
	n := newNetwork(t, 1)
	cache := content.Cache(t.TempDir())
	host := n.machine(path{up: lane{rate: uplink}}).host(heavy(t, size, false))
	playing := n.machine(poor).join(host, func(o *client.Options) { o.Cache = cache })
	alone := n.until("the first guest plays", time.Hour, func() bool { return playing.in(client.Playing) })

	guests := []*machine{
		n.machine(poor).join(host), n.machine(poor).join(host), n.machine(path{lag: 10 * ms}).join(host),
	}
	var progress []int64
	host.up.longestQueue = 0
	took := n.until("all play", time.Hour, func() bool {
		if s := guests[0].client.Status(); s.Phase == client.Downloading &&
			(progress == nil || s.Done != progress[len(progress)-1]) {
			want(t, s.Total >= int64(size) && s.Done <= s.Total &&
				(progress == nil || s.Done > progress[len(progress)-1]), "the progress is %d of %d", s.Done, s.Total)
			progress = append(progress, s.Done)
		}
		return guests[0].in(client.Playing) && guests[1].in(client.Playing) && guests[2].in(client.Playing)
	})
	share := 3 * float64(size) / uplink / took.Seconds()
	t.Logf("one took %v, and three %v, at %.0f%% of the uplink; its longest queue was %v; the first guest: %+v",
		alone, took, 100*share, host.up.longestQueue, playing.client.Stats())
	want(t, share > 0.6 && len(progress) > 50 && playing.client.Stats().LongestStall <= 100*ms,
		"it was slow, showed %d steps of progress, or stalled a player", len(progress))

	cached := n.machine(poor).join(host, func(o *client.Options) { o.Cache = cache })
	n.untilPlaying(cached)
	want(t, cached.received < 50_000, "with the level in its cache, a guest took %d bytes", cached.received)
}

func TestADownloadIsCompressedCanBeCancelledAndGoesOnLater(t *testing.T) {
	t.Parallel()
	const size = 4e6
	n, cache := newNetwork(t, 1), content.Cache(t.TempDir())
	host := n.machine(path{up: lane{rate: 1e6}}).host(heavy(t, size, true))
	withCache := func(o *client.Options) { o.Cache = cache }
	first := n.machine(path{lag: poor.lag}).join(host, withCache)
	// It loses nothing, so no third model waits whole behind a lost chunk.
	n.until("two models have come", time.Minute, func() bool { return first.client.Status().Done > size*0.42 })
	first.client.Leave()
	n.run(time.Second)
	sent := host.sent
	n.run(time.Second)
	want(t, host.sent == sent && len(host.room.Roster().Seats) == 1,
		"the host still sends to a guest who cancelled, or keeps the seat")

	// Of the two models that came whole, one is damaged on the disk.
	kept, _ := filepath.Glob(filepath.Join(string(cache), "*"))
	for _, name := range kept {
		if info, err := os.Stat(name); err == nil && info.Size() == size/5 {
			want(t, os.WriteFile(name, make([]byte, size/5), 0o600) == nil, "cannot write %s", name)
			break
		}
	}
	second := n.machine(poor).join(host, withCache)
	n.untilPlaying(second)
	const packed = size / 5 / 2
	want(t, second.received > 4*packed && second.received < 5*packed,
		"the second try took %d bytes, want four models of %d", second.received, int(packed))
}

func TestAFileGoesOnFromWhereAnOutageOrARestartLeftIt(t *testing.T) {
	t.Parallel()
	const size = 2e6 // so each model takes four seconds, and none fits between two of the upsets
	level := heavy(t, size, false)
	for name, upset := range map[string]func(host, guest *machine){
		"outages":  func(_, guest *machine) { guest.client.Disconnect() },
		"restarts": func(host, _ *machine) { host.room.ChangeLevel(level) },
	} {
		n := newNetwork(t, 1)
		host := n.machine(path{up: lane{rate: 100e3}}).host(level)
		guest, done := n.machine(poor).join(host), int64(0)
		n.every(3500*ms, func() { upset(host, guest) })
		n.until("it plays through "+name, 2*time.Minute, func() bool {
			if status := guest.client.Status(); status.Phase == client.Downloading {
				want(t, status.Done > done-size/50, "with %s, the progress fell from %d to %d", name, done, status.Done)
				done = status.Done
			}
			return guest.in(client.Playing)
		})
	}
}
