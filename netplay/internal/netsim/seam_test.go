package netsim

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/play"
	"tumbledown/sim/action"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

var around = flag.Int("around", 1, "how many ticks before and after a turning point to have the host go")

// turningPoint is an event that a level brings about soon after its third player has joined, host or no host.
type turningPoint struct {
	event   string
	source  *assets.Level
	outcome func(*world.Frame) bool
}

func turningPoints() map[string]turningPoint {
	const fuse = `, {"name": "all", "components": {"collider": {"trigger": true, "size": [40, 9, 40]},
		"sensor": {"of": "players", "count": 3}}},
		{"name": "lit", "components": {"logic": {"all": ["all"], "mode": "latch"}}},
		{"name": "fuse", "components": {"logic": {"all": ["lit"], "delay": 0.5}}}, `
	files := map[string][]byte{
		"next.json": fmt.Appendf(nil, yard, `, {"name": "landmark"}`),
		"ledge.json": []byte(`{"name": "Ledge",
			"configs": {"climb": {"base_weight": 0, "crag_weight": 0, "ride_time": 1}}, "entities": [
			{"prefab": "crag_lift", "position": [0, 0, 4], "components": {"crag": {"monsters": ["ogre"]}}},
			{"prefab": "slab"}, {"prefab": "bucket_place", "position": [0, 0, -2]},
			{"prefab": "crate", "position": [0, 1, -4]}]}`),
	}
	open := func(text []byte) *assets.Level {
		return tumbledown.FromFiles(level.File{Name: "seam.json", Text: text}, files)
	}
	climbAt := func(crag int) *assets.Level {
		return open(climb.Save{Seed: 7, Crag: crag}.LevelText([]string{"ledge.json"}))
	}
	wall := `{"name": "wall", "prefab": "cracked_wall", "position": [9, 0, 0],
		"components": {"breakable": {"when": "fuse", "pieces": 3}}}`
	goal := `{"components": {"collider": {"trigger": true, "size": [40, 9, 40]},
		"goal": {"when": "fuse", "next": "next.json"}}}`
	return map[string]turningPoint{
		"a wall breaks": {"broken", open(fmt.Appendf(nil, yard, fuse+wall)), func(f *world.Frame) bool {
			return f.Find("wall/piece0") != 0 && f.Find("wall/piece2") != 0 && f.Find("wall/piece3") == 0
		}},
		"a goal leads on": {"level_changed", open(fmt.Appendf(nil, yard, fuse+goal)),
			func(f *world.Frame) bool { return f.Find("landmark") != 0 }},
		"the lift arrives": {"crag_started", climbAt(3), func(f *world.Frame) bool {
			status, _ := climb.Status(f)
			return status.Crag == 4 && status.Ropes == climb.Ropes-2 // The guests were not aboard.
		}},
		"the climb ends": {"climb_ended", climbAt(6), func(f *world.Frame) bool {
			status, _ := climb.Status(f)
			return status.Result == climb.Won
		}},
	}
}

func (p *turningPoint) countIn(events []world.Event) (count int) {
	for _, event := range events {
		if event.Kind.String() == p.event && event.Tick > 1 {
			count++
		}
	}
	return count
}

// kickFirstBrake sets the lift off on the crag that a climb began at, once all three are there.
func kickFirstBrake(f *world.Frame, player int, input *world.Input) error {
	if f.Entered() == 1 && f.Avatar(2) != 0 && f.Tick%2 == 0 {
		input.Players[player] = action.State{Buttons: world.Kick}
	}
	return nil
}

// startThree is the same each time, and so the turning point comes at the same tick.
func startThree(t *testing.T, level *content.Level) (n *network, host, successor, follower *machine) {
	t.Helper()
	n = newNetwork(t, 1)
	host = n.machine(home).host(level)
	successor = n.machine(home).join(host)
	n.untilPlaying(successor)
	follower = n.machine(home).join(host)
	host.pilot = kickFirstBrake
	return n, host, successor, follower
}

func TestWhatHappensAsTheHostGoesHappensOnceAndForEveryone(t *testing.T) {
	t.Parallel()
	for name, point := range turningPoints() {
		level := loadSource(t, point.source)
		n, host, _, _ := startThree(t, level)
		var at world.Tick
		host.onTick = func(tick play.Tick) {
			if point.countIn(tick.Frame.Events()) > 0 {
				at = tick.Frame.Tick
			}
		}
		n.until(name, 10*time.Second, func() bool { return at > 0 })
		for offset := -*around; offset <= *around; offset++ {
			for _, quits := range []bool{true, false} {
				t.Run(fmt.Sprintf("%s, %+d, quits: %v", name, offset, quits), func(t *testing.T) {
					point.loseHost(t, level, at+world.Tick(offset), quits)
				})
			}
		}
	}
}

func (p *turningPoint) loseHost(t *testing.T, level *content.Level, last world.Tick, quits bool) {
	t.Helper()
	n, host, successor, follower := startThree(t, level)
	happened, shown := 0, 0
	successor.onTick = func(tick play.Tick) {
		if tick.Input != nil {
			happened += p.countIn(tick.Frame.Events())
		}
	}
	n.every(10*ms, func() {
		shown += p.countIn(successor.scene.Events)
		successor.scene.Events = nil
	})
	n.until("the tick before", 10*time.Second, func() bool { return host.lastTick >= last-1 })
	if quits { // The last tick then comes together with the goodbye.
		successor.downUntil = n.now + 20*ms
	}
	n.until("the host's last tick", 10*time.Second, func() bool { return host.lastTick >= last })
	if quits {
		host.quit()
	} else {
		host.crashed = true
	}
	n.untilWith(successor, follower)
	n.run(500 * ms)
	want(t, happened == 1 && shown > 0, "it has happened %d times, and the successor has seen %d", happened, shown)
	for _, m := range []*machine{successor, follower} {
		f := m.scene.Frame
		want(t, p.outcome(f), "it is not so for %v", m.address)
		want(t, (f.Avatar(0) == 0) == quits && f.Avatar(1) != 0 && f.Avatar(2) != 0, "%v has other avatars", m.address)
	}
}

func TestAPlayerWhoLeavesInTheHostsLastTickLeavesNoAvatarBehind(t *testing.T) {
	t.Parallel()
	n, m := friends(t, false, home, noNAT, noNAT, noNAT)
	want(t, m[0].room.Remove(2) == nil, "the player cannot be removed")
	m[0].quit()
	n.until("the successor hosts", time.Second, m[1].hosts)
	n.run(100 * ms)
	want(t, m[1].scene.Frame.Avatar(2) == 0, "their avatar stays")
}
