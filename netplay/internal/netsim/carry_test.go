package netsim

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

const sharedYard = `{"configs": {"grab": {"strength": 60, "shared": true}}, "entities": [
	{"position": [0, -0.5, 0], "components": {"collider": {"size": [400, 1, 400]}}},
	{"prefab": "spawn", "position": [0.8, 0, 0]}, {"prefab": "spawn", "position": [-0.8, 0, 0]},
	{"name": "load", "prefab": "crate", "position": [0, 0, -1.4], "components": {"body": {"mass": %g}}}]}`

// haul has a player take hold of the load, and then walk a square with it, with a stop at each corner and a restless
// look. Player 1 is a little late with each change, as a friend is.
func haul(f *world.Frame, number int, input *world.Input) error {
	const begins, side, stop, late = 120, 70, 20, 8 // ticks
	avatar, state := f.Avatar(number), &input.Players[number]
	if f.Tick < begins {
		yaw, pitch := geom.YawPitch(f.Center(f.Find("load")).Sub(player.Gaze(f, avatar).Position))
		state.SetLook(yaw/geom.Degree, pitch/geom.Degree)
		if f.Tick == begins-20 {
			state.Buttons = world.Grab
		}
		return nil
	}
	sway, _ := geom.SinCos(float32(f.Tick)*0.07 + float32(number))
	state.SetLook(15*sway, 8*sway)
	if since := int(f.Tick) - begins - late*number; since%side >= stop {
		way := [...]geom.Vec3{{Z: -1}, {X: 1}, {Z: 1}, {X: -1}}[since/side%4]
		state.SetMove(way.X, way.Z)
	}
	return nil
}

// spread returns the 95th percentile and the greatest of some numbers.
func spread(all []float32) (p95, greatest float32) {
	slices.Sort(all)
	return all[len(all)*95/100], all[len(all)-1]
}

func TestAGuestsSharedCarryIsLikeTheHosts(t *testing.T) {
	t.Parallel()
	for _, mass := range []float32{100, 160} {
		n := newNetwork(t, *firstSeed)
		host := n.machine(path{}).host(loadSource(t,
			tumbledown.FromText("yard.json", fmt.Appendf(nil, sharedYard, mass))))
		guest := n.machine(poor).join(host)
		host.pilot = haul
		guest.pilot = haul
		n.untilPlaying(guest)
		guest.ticksUntil("the start", func(f *world.Frame) bool { return f.Tick >= 125 })

		// The view hides a correction by a slip that fades at 12 a second, so that is how far off the guest sees
		// things.
		f := guest.scene.Frame
		watched := [...]ecs.Entity{f.Find("load"), guest.avatar(f), f.Avatar(0)}
		var slips [len(watched)]geom.Vec3
		var seen [len(watched)][]float32
		for range max(*measureFor, 5*time.Second) / (time.Second / 60) {
			clear(guest.scene.Corrections)
			n.run(time.Second / 60)
			for i, e := range watched {
				slips[i] = slips[i].Scale(geom.Exp(-12 * world.Dt)).Add(guest.scene.Corrections[e].Shift)
				seen[i] = append(seen[i], slips[i].Length())
			}
			for _, m := range []*machine{host, guest} {
				for _, grabber := range grab.Grabbers.All(m.scene.Frame) {
					want(t, grabber.Held() == watched[0], "tick %d: a hold has broken", m.scene.Frame.Tick)
				}
			}
		}
		for i, c := range []struct {
			name          string
			usually, most float32
		}{{"the load", 0.2, 0.35}, {"the guest's avatar", 0.02, 0.15}, {"the host's avatar", 0.4, 0.6}} {
			p95, greatest := spread(seen[i])
			t.Logf("%g kg: %s is off by %.3f m at the 95th percentile, and %.3f m at most", mass, c.name, p95, greatest)
			want(t, p95 <= c.usually && greatest <= c.most, "%g kg: %s was too far off", mass, c.name)
		}
		want(t, guest.client.Stats().Rollbacks > 100 && guest.client.Stats().Desyncs == 0, "%+v", guest.client.Stats())
	}
}
