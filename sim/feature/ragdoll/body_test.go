package ragdoll_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestARagdollFallsFlatAndSleeps(t *testing.T) {
	random := geom.Random(1)
	for i := range 40 {
		name := []string{"dummy", "enemy"}[i%2]
		yaw := random.Between(-180, 180)
		speed := []float32{0, 1, 3, 6, 10}[i%5]
		t.Run(fmt.Sprintf("%s at %g from %.0f", name, speed, yaw), func(t *testing.T) {
			g := simtest.Arena(t).CoarseNavmesh().Config("systems", `"enemy": false`).
				Config("attack", fmt.Sprintf(`"push_speed": %g`, speed)).
				Config("ragdoll", `"down_time": 60`).Config("enemy_ragdoll", `"down_time": 60`).
				Player(0, geom.AxisAngle(geom.Up(1), yaw*geom.Degree).Rotate(at(0, 1.5))).Prop(name, at(0, 0))
			g.Look(0, yaw, 0)
			g.Kick(0)
			g.Leave(0)
			var widest float32
			g.Watch(func() { widest = max(widest, g.JointGap(name)) })
			g.Until("it sleeps", 5, func() bool { return g.Asleep(name) })
			g.WantNear("the widest joint ever", widest, 0, 0.03)
			g.WantNear("the widest joint at rest", g.JointGap(name), 0, 0.003)
			for _, limb := range []string{"/hips", "/chest", "/head"} {
				g.WantBetween("the height of "+limb, g.Center(name+limb).Y, 0, 0.48)
			}
		})
	}
}

// lift makes player 0 take a body by one limb, trying from each side in turn until no other limb is in the way.
func lift(g *simtest.Game, limb string) {
	for side := range 16 {
		way := geom.AxisAngle(geom.Up(1), float32(side)*geom.Pi/8).Rotate(at(0, 1.7))
		g.Put("player0", g.Center(limb).Flat().Add(way))
		g.Aim(0, limb)
		g.Step(1)
		f, avatar := g.Frame(), g.Entity("player0")
		if candidate, _ := grab.Candidate(f, avatar, player.Gaze(f, avatar)); candidate == g.Entity(limb) {
			g.Grab(0, limb)
			return
		}
	}
}

func TestACarriedBodyHangsCalmlyByAnyLimb(t *testing.T) {
	for _, name := range []string{"dummy", "enemy"} {
		for _, limb := range []string{
			"hips", "chest", "head", "upper_arm_l", "lower_arm_r", "upper_leg_r", "lower_leg_l",
		} {
			t.Run(name+" by "+limb, func(t *testing.T) {
				g := simtest.Arena(t).CoarseNavmesh().Config("systems", `"enemy": false`).
					Config("attack", `"push_speed": 4`).Player(0, at(0, 1.5)).Prop(name, at(0, 0))
				g.Kick(0)
				g.Wait(2)
				lift(g, name+"/"+limb)
				g.WantHolder(name, 0)
				var widest, fastest, furthest float32
				places := map[ecs.Entity]geom.Vec3{}
				g.Watch(func() {
					f, avatar := g.Frame(), g.Entity("player0")
					widest = max(widest, g.JointGap(name))
					furthest = max(furthest,
						g.Center(name+"/"+limb).Distance(grab.HandPoint(f, avatar, player.Gaze(f, avatar))))
					for part := range ragdoll.Parts(f, g.Entity(name)) {
						place := f.Center(part).Sub(f.Center(avatar))
						fastest = max(fastest, place.Distance(places[part])/world.Dt)
						places[part] = place
					}
				})
				for _, gait := range []struct {
					name    string
					forward float32
					buttons action.Buttons
					calm    float32 // m/s; on the move, some limbs trail along the floor
				}{{"standing", 0, 0, 0.3}, {"walking", 1, 0, 0.5}, {"sprinting", 1, world.Sprint, 1}} {
					g.Move(0, 0, gait.forward)
					g.Hold(0, gait.buttons)
					g.Wait(2.5) // for the swing from the change of pace to die down
					fastest, furthest = 0, 0
					g.Wait(0.5)
					g.WantNear("the fastest limb's speed, "+gait.name, fastest, 0, gait.calm)
					g.WantNear("the limb's distance from the hands, "+gait.name, furthest, 0, 0.3)
				}
				g.WantNear("the widest joint ever", widest, 0, 0.03)
				g.WantHolder(name, 0)
			})
		}
	}
}
