package feature

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/terrain"
)

// jolt keeps the greatest change in how far a height moves from one tick to the next.
type jolt struct{ height, rise, greatest float32 }

func (j *jolt) note(height float32) {
	rise := height - j.height
	j.greatest = max(j.greatest, geom.Abs(rise-j.rise))
	j.height = height
	j.rise = rise
}

func TestTheCameraGlidesOverSteps(t *testing.T) {
	// Down a step that is deeper than the snap distance, a KCC falls. So on those it stops at the top.
	for stairs, end := range map[string]float32{"steps_02": -9, "steps_04": -2.8, "steps_05": -2.5} {
		g := simtest.Arena(t).Settings(`"avatar": "kcc_player"`).Entry(`{"prefab": %q}`, stairs).
			Player(0, simtest.At(0, 2))
		v, _ := follow(g)
		var feet, eyes jolt
		g.Watch(func() {
			feet.note(g.Position("player0").Y)
			eyes.note(v.Camera.Position.Y - 1.6)
		})
		g.WalkTo(0, simtest.At(0, end), 4)
		g.Wait(1)
		g.WantBetween(fmt.Sprint("the share of the worst jolt of ", stairs, " that the eyes get"),
			eyes.greatest/feet.greatest, 0, 0.4)
		g.WantNear("the height of the eyes in the end", v.Camera.Position.Y-feet.height, 1.6, 0.002)
	}
}

func TestTheCameraGlidesOverStepsWithTheDefaultAvatar(t *testing.T) {
	for _, rise := range []float32{0.15, 0.25, 0.4} {
		stairs := terrain.Stairs{Steps: 5, Rise: rise, Tread: 0.5}
		g := stairs.AddTo(t, simtest.Arena(t)).Player(0, simtest.At(0, 2))
		v, _ := follow(g)
		var eyes jolt
		g.Watch(func() { eyes.note(v.Camera.Position.Y - 1.6) })
		g.WalkTo(0, simtest.At(0, -5), 3)
		g.WalkTo(0, simtest.At(0, 2), 3)
		g.Wait(1)
		g.WantBetween(fmt.Sprint("the worst jolt of the eyes on steps of ", rise), eyes.greatest, 0, 0.02)
		g.WantNear("the height of the eyes in the end", eyes.height, 0, 0.002)
	}
}

func TestTheCameraKeepsUpWithJumpsAndLifts(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		g := simtest.Void(t).Settings(fmt.Sprintf(`"avatar": %q`, avatar)).Player(0, geom.Vec3{}).
			Prop("platform", geom.Vec3{}, `"mover": {"offset": [0, 6, 0]}`)
		v, _ := follow(g)
		g.Watch(func() {
			g.WantNear("the height of the eyes", v.Camera.Position.Y-g.Position("player0").Y, 1.6, 0.002)
		})
		g.Wait(3.1)
		g.Press(0, world.Jump)
		g.Wait(3)
	}
}
