package ragdoll_test

import (
	"flag"
	"fmt"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

var knockdowns = flag.Int("knockdowns", 8, "how many of each kind to try")

// blows each strike whoever stands at the origin, from the side that a turn takes +Z to.
var blows = map[string]func(g *simtest.Game, r *geom.Random, turn geom.Quat){
	"kick": func(g *simtest.Game, r *geom.Random, turn geom.Quat) {
		g.Config("attack", fmt.Sprintf(`"push_speed": %g`, r.Between(10, 30))).Player(0, turn.Rotate(at(0, 1.5)))
		yaw, _ := geom.YawPitch(turn.Forward())
		g.Look(0, yaw/geom.Degree, 0)
		g.Kick(0)
	},
	"blade": func(g *simtest.Game, r *geom.Random, turn geom.Quat) {
		g.Prop("blade", turn.Rotate(at(0, r.Between(0.9, 1.5))))
	},
	"fast bar": func(g *simtest.Game, r *geom.Random, turn geom.Quat) {
		g.Box("bar", turn.Rotate(geom.V(0, r.Between(0.3, 1.5), r.Between(1, 2.5))), geom.V(6, 0.2, 0.2),
			`"body": {"kinematic": true}`, fmt.Sprintf(`"rotating_obstacle": {"speed": %g}`, r.Between(120, 720)))
	},
	"missile": func(g *simtest.Game, r *geom.Random, turn geom.Quat) {
		velocity := simtest.JSON(turn.Forward().Scale(r.Between(10, 60)))
		g.Ball("missile", turn.Rotate(geom.V(0, r.Between(0.6, 1.5), 2)), r.Between(0.1, 0.5),
			fmt.Sprintf(`"body": {"mass": %g, "velocity": %s}`, geom.Exp(r.Between(1, 7)), velocity))
	},
}

func TestNoBlowOpensAJoint(t *testing.T) {
	for kind, strike := range blows {
		for seed := range geom.Random(*knockdowns) {
			t.Run(fmt.Sprint(kind, " ", seed), func(t *testing.T) {
				r, name := seed, []string{"dummy", "enemy"}[seed%2]
				g := simtest.Arena(t).CoarseNavmesh().Config("systems", `"enemy": false`).Prop(name, at(0, 0))
				turn := geom.Euler(geom.Up(r.Between(-geom.Pi, geom.Pi)))
				for i := range r.Below(3) {
					size := geom.V(r.Between(0.1, 1.5), r.Between(0.3, 6), r.Between(0.1, 1.5))
					g.Box(fmt.Sprint("post", i), turn.Rotate(at(r.Between(-1.2, 1.2), -r.Between(1.6, 5))), size)
				}
				strike(g, &r, turn)
				g.Until("it falls", 3, func() bool { return g.Down(name) })
				var widest float32
				g.Watch(func() { widest = max(widest, g.JointGap(name)) })
				g.Wait(1.5)
				g.WantNear("the widest joint", widest, 0, 0.04)
			})
		}
	}
}
