package level_test

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAPlateThatIsTurnedAndThenStretchedLiesFlatter(t *testing.T) {
	const plate = `"size": [2, 0.2, 2], "rotation": [0, 0, 30]`
	const height = 0.462 // of its top, 1.8 from its middle
	for _, side := range []float32{1, -1} {
		g := simtest.Void(t).Entry(`{"scale": [%g, 1, 1], "components": {"collider": {%s}}}`, 3*side, plate)
		g.Entry(`{"name": "probe", "position": [%g, 1, 0], "components": {
			"collider": {"size": [0.02, 0.02, 0.02], "friction": 50}, "body": {"upright": true}}}`, 1.8*side)
		g.Wait(1)
		g.WantAt("probe", geom.V(1.8*side, height+0.012, 0), 0.02)
		ground, _ := g.Frame().OnNavmesh(geom.V(1.8*side, height, 0), 1)
		g.WantVec("the navmesh", ground, geom.V(1.8*side, height, 0), 0.1)
	}

	g := simtest.Void(t).Entry(`{"name": "zone", "scale": [3, 1, 1],
		"components": {"collider": {%s, "trigger": true}}}`, plate)
	g.Ball("in", geom.V(1.8, 0.35, 0), 0.02, `"body": {"gravity_scale": 0}`)
	g.Ball("out", geom.V(1.8, 1.04, 0), 0.02, `"body": {"gravity_scale": 0}`)
	g.Entry(`{"name": "loose", "position": [0, 9, 0], "scale": [3, 1, 1],
		"components": {"collider": {%s}, "body": {}}}`, plate)
	g.Step(2)
	met := g.Frame().Meetings(g.Entity("zone"))
	g.Want(len(met) == 1 && met[0].Entity == g.Entity("in"), "the trigger meets %v", met)
	g.WantNear("the mass", g.Frame().Physics.Mass(g.Frame().Body(g.Entity("loose"))), 500*3*0.8, 1)
}

// placing is a collider on a node of a prefab, with every transform on the way picked at random.
type placing struct {
	frame   *world.Frame
	toWorld geom.Affine // from the collider's space
	text    string
}

func placeAtRandom(t *testing.T, random *geom.Random, keys string) placing {
	t.Helper()
	pick := func(choices ...float32) float32 { return choices[random.Below(len(choices))] }
	triple := func(one func() float32) geom.Vec3 { return geom.V(one(), one(), one()) }
	angles := func() geom.Vec3 {
		return triple(func() float32 { return pick(0, 0, 90, random.Between(-180, 180)) }).Scale(pick(0, 1, 1))
	}
	factors := func() geom.Vec3 {
		return triple(func() float32 { return pick(1, 1, -1) * pick(1, random.Between(0.3, 4)) })
	}
	turn := func(degrees geom.Vec3) geom.Quat { return geom.Euler(degrees.Scale(geom.Degree)) }
	affine := func(degrees, scale, offset geom.Vec3) geom.Affine {
		return geom.Affine{Linear: turn(degrees).Matrix().Mul(geom.Diagonal(scale)), Offset: offset}
	}
	outerTurn, outerScale := angles(), factors()
	nodeTurn, nodeScale := angles(), factors()
	ownTurn, offset := angles(), factors()
	q := turn(nodeTurn)
	entry := fmt.Sprintf(`{"name": "it", "prefab": "p.gltf", "rotation": %s, "scale": %s}`,
		simtest.JSON(outerTurn), simtest.JSON(outerScale))
	node := fmt.Sprintf(`{"name": "n", "mesh": 0, "translation": [1, 2, 3], "rotation": [%g, %g, %g, %g], "scale": %s,
		"extras": {"components": {"collider": {%s, "rotation": %s, "offset": %s}}}}`,
		q.X, q.Y, q.Z, q.W, simtest.JSON(nodeScale), keys, simtest.JSON(ownTurn), simtest.JSON(offset))
	g := simtest.Level(t, folder(t, "level.json", entities(entry), "p.gltf", gltf("0", `{"children": [1]}`, node)), 0)
	entity := affine(outerTurn, outerScale, geom.Vec3{}).Mul(affine(nodeTurn, nodeScale, geom.V(1, 2, 3)))
	return placing{g.Frame(), entity.Mul(affine(ownTurn, geom.V(1, 1, 1), offset)), entry + "\n" + node}
}

func TestAColliderGoesThroughEveryTransformAboveIt(t *testing.T) {
	ramp := []geom.Vec3{{X: 1, Y: -2, Z: 3}, {X: 1, Y: -2, Z: -3}, {X: 1, Y: 2, Z: -3}, {X: -1, Y: -2, Z: 3},
		{X: -1, Y: -2, Z: -3}, {X: -1, Y: 2, Z: -3}}
	pyramid := []geom.Vec3{{X: -1, Z: -1}, {X: 1, Z: -1}, {X: 1, Z: 1}, {X: -1, Z: 1}, {Y: 1}}
	for shape, corners := range map[string][]geom.Vec3{
		"box": slices.Concat(ramp, []geom.Vec3{{X: 1, Y: 2, Z: 3}, {X: -1, Y: 2, Z: 3}}), "ramp": ramp,
		"hull": pyramid, "mesh": pyramid,
	} {
		random := geom.Random(1)
		for range 60 {
			p := placeAtRandom(t, &random, fmt.Sprintf(`"shape": %q, "size": [2, 4, 6]`, shape))
			var middle geom.Vec3
			for _, corner := range corners {
				middle = middle.AddScaled(corner, 1/float32(len(corners)))
			}
			for _, corner := range corners { // A ray toward the middle enters at each corner.
				aside := corner.Lerp(middle, 0.001).Add(geom.V(1, 2, 3).Scale(1e-4))
				from, to := p.toWorld.Apply(middle.Lerp(aside, 2)), p.toWorld.Apply(middle)
				hit, _ := p.frame.Physics.Ray(from, to.Sub(from), physics.Filter{})
				if geom.Abs(hit.Fraction-0.5) > 0.005 {
					t.Fatalf("a ray meets the corner %v at %v of its way, want 0.5, in\n%s",
						corner, hit.Fraction, p.text)
				}
			}
		}
	}
}

func TestARoundColliderFollowsItsAxisAndTakesTheGreatestStretchAcrossIt(t *testing.T) {
	random := geom.Random(2)
	for i := range 80 {
		shape := []string{"sphere", "capsule"}[i%2]
		p := placeAtRandom(t, &random, fmt.Sprintf(`"shape": %q, "radius": 1, "height": 9`, shape))
		e := p.frame.Find("it/n")
		c := world.Colliders.Get(p.frame, e).Scaled(world.Nodes.Get(p.frame, e).Scale)
		pose, axis := p.frame.Pose(e).Mul(c.Pose()), p.toWorld.Linear.Y.Unit()
		var widest float32
		for range 3000 {
			way := geom.V(random.Between(-1, 1), random.Between(-1, 1), random.Between(-1, 1))
			spoke := p.toWorld.Linear.Apply(way.Unit())
			if shape == "capsule" {
				spoke = spoke.Reject(axis)
			}
			widest = max(widest, spoke.Length())
		}
		astray := pose.Position.Distance(p.toWorld.Offset) + pose.Orientation.Rotate(geom.Up(1)).Distance(axis)
		if astray > 1e-3 || geom.Abs(c.Radius/widest-1) > 0.01 {
			t.Fatalf("it is %v astray, with a radius of %v for %v, in\n%s", astray, c.Radius, widest, p.text)
		}
	}
}

func TestABoxThatIsNotShearedStaysABox(t *testing.T) {
	f, err := load(entities(`{"name": "it", "scale": [-3, 1, 2],
		"components": {"collider": {"rotation": [0, 90, 0]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	geometry, _, _ := f.Geometry(f.Find("it"))
	c := world.Colliders.Get(f, f.Find("it")).Scaled(geom.V(-3, 1, 2))
	if geometry != physics.Box(c.Size) || c.Size.Distance(geom.V(2, 1, 3)) > 1e-5 {
		t.Errorf("it is %v, of the size %v", geometry, c.Size)
	}
}
