package breakable_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// filled returns which of some points are in a solid.
func filled(f *world.Frame, points []geom.Vec3) (inside []bool) {
	for _, point := range points {
		inside = append(inside,
			len(f.Physics.Overlap(physics.Sphere(0.001), geom.At(point), physics.Filter{}, nil)) > 0)
	}
	return inside
}

func TestPiecesFillAnyShape(t *testing.T) {
	random := geom.Random(1)
	points := make([]geom.Vec3, 3000)
	for i := range points {
		points[i] = geom.V(random.Between(-1.5, 1.5), random.Between(-1.5, 1.5), random.Between(-1.5, 1.5))
	}
	for name, entry := range map[string]string{
		"box": `"scale": [2, 1, -0.5], "components": {"collider": {"rotation": [0, 30, 20], "offset": [0.2, 0, ` +
			`0]}`,
		"ramp":     `"components": {"collider": {"shape": "ramp", "size": [1, 2, 2]}`,
		"sphere":   `"components": {"collider": {"shape": "sphere", "radius": 1}`,
		"capsule":  `"components": {"collider": {"shape": "capsule", "radius": 0.7, "height": 2.6}`,
		"hull":     `"prefab": "barrel", "scale": [3, 1.5, 2], "components": {"body": null`,
		"compound": `"prefab": "wall_arch", "scale": [0.5, 0.25, 1], "components": {"occluder": {}`,
	} {
		g := fuse(simtest.Void(t)).
			Entry(`{"name": "it", "rotation": [10, 40, 0], %s, "breakable": {"pieces": 11, "when": "fuse"}}}`, entry)
		before := filled(g.Frame(), points)
		g.UntilEvent("broken", "it", 1)
		var inside, differing float32
		for i, now := range filled(g.Frame(), points) {
			if before[i] {
				inside++
			}
			if now != before[i] {
				differing++
			}
		}
		g.Want(inside > 50 && differing <= inside/10, "%s: %g of %g points differ", name, differing, inside)
		g.Want(len(piecesOf(g, "it")) == 11 && g.Exists("it/piece10"), "%s: its pieces are %v", name, piecesOf(g, "it"))
	}
}

func TestABoxOfAnySizeIsCutWithNothingLeftOver(t *testing.T) {
	random := geom.Random(3)
	side := func() float32 { return geom.Exp(random.Between(-3, 5)) }
	for range 60 {
		size, count := geom.V(side(), side(), side()), 1+random.Below(world.MaxShards)
		g := simtest.Void(t).Box("it", geom.Vec3{}, size)
		fragments, _ := g.Frame().Cut(g.Entity("it"), g.Entity("it"), count, false)
		var volume float32
		for _, fragment := range fragments {
			volume += fragment.Volume
		}
		g.Want(len(fragments) == count, "%v is cut into %d, want %d", size, len(fragments), count)
		g.WantNear(fmt.Sprint("the share that is kept of ", size), volume/(size.X*size.Y*size.Z), 1, 0.001)
	}
}

func TestThePiecesOfAMeshLeaveItsOpeningFree(t *testing.T) {
	g := fuse(simtest.Void(t)).Prop("hoop", at(0, 0), `"collider": {"shape": "mesh"}, "breakable": {"when": "fuse"}`)
	middle := g.Center("hoop")
	g.UntilEvent("broken", "hoop", 1)
	g.Want(len(piecesOf(g, "hoop")) == 8, "its pieces are %v", piecesOf(g, "hoop"))
	g.Want(len(g.Frame().InSphere(middle, 0.5)) == 0, "a piece is in the middle")
}

func TestPiecesShareTheWholesMassMomentumAndMaterial(t *testing.T) {
	g := wall(fuse(simtest.Void(t).Settings(`"gravity": [0, 0, 0]`)), `"when": "fuse"`).Prop("barrel", at(9, 0),
		`"body": {"velocity": [3, 1, 0], "angular_velocity": [0, 200, 90]}, "breakable": {"when": "fuse"}`)
	g.UntilEvent("broken", "barrel", 1)
	mass, sum := momentum(g, piecesOf(g, "barrel")...)
	g.WantNear("the barrel's mass", mass, 25, 0.001)
	g.WantVec("its momentum", sum, geom.V(75, 25, 0), 0.01)
	material := world.Colliders.Get(g.Frame(), g.Entity("barrel/piece3")).Material.String()
	g.Want(material == "wood", "a piece is of %s", material)
	mass, sum = momentum(g, piecesOf(g, "wall")...)
	g.WantNear("the wall's mass", mass, 3*3*0.3*500, 0.1)
	g.WantVec("its momentum", sum, geom.Vec3{}, 0.1)
}

func TestPiecesGoAfterTheirLifeButNotWhileHeld(t *testing.T) {
	g := wall(fuse(simtest.Arena(t)), `"when": "fuse", "life": null, "pieces": 2`).Player(0, at(9, 2)).
		Prop("crate", at(9, 0), `"breakable": {"when": "fuse", "life": 2, "pieces": 2}`)
	g.UntilEvent("broken", "crate", 1)
	g.Wait(1)
	g.Grab(0, "crate/piece0")
	held, other := "crate/piece0", "crate/piece1"
	if g.Holder(held) == "" { // It lay behind the other.
		held, other = other, held
	}
	g.WantHolder(held, 0)
	g.WantNear("the other's life", 1+g.Until("it goes", 2, func() bool { return !g.Exists(other) }), 2, 0.05)
	g.Wait(2)
	g.Press(0, world.Grab)
	g.Until("the one that was held goes", 2, func() bool { return !g.Exists(held) })
	g.Want(len(piecesOf(g, "wall")) == 2, "the wall's pieces are %v", piecesOf(g, "wall"))
}

func TestPiecesInASensorStayAndWeighWhatTheWholeDid(t *testing.T) {
	g := fuse(simtest.Arena(t)).Prop("crate", at(0, 0), `"breakable": {"when": "fuse", "life": 0.5}`).
		Trigger("pan", geom.Up(1), geom.V(8, 2, 8), `"sensor": {"min_mass": 20}`)
	g.Wait(3)
	g.Want(len(piecesOf(g, "crate")) == 8 && g.Frame().On(g.Entity("pan")), "the pan has %v", piecesOf(g, "crate"))
	g.WantEvents("switched", "pan", 1)
	g.Put("pan", at(20, 0))
	g.Until("they go", 2, func() bool { return len(piecesOf(g, "crate")) == 0 })
}

func TestDebrisIsBoundedOldestFirst(t *testing.T) {
	g := fuse(simtest.Arena(t).Config("breaking", `"debris": 16`))
	g.UntilEvent("broken", "fuse", 1)
	for i := range 12 {
		g.Set(fmt.Sprintf("urn%d.spawn", i), fmt.Sprintf(
			`{"prefab": "urn", "position": [%d, 0, 0], "components": {"breakable": {"when": "fuse", "life": `+
				`null}}}`, 3*i))
		g.WantBetween("the pieces", float32(breakable.Pieces.Len(g.Frame())), 8, 16+world.MaxShards)
	}
	g.Wait(0.6)
	newest := len(piecesOf(g, "urn10")) + len(piecesOf(g, "urn11"))
	g.Want(newest == 16 && breakable.Pieces.Len(g.Frame()) == 16, "%d of the newest are left", newest)
}

func TestASpawnerOfThingsThatBreakLeaksNothing(t *testing.T) {
	const brittle = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"extras": {"base": "urn",
		"components": {"breakable": {"impulse": 1, "life": 0.2, "pieces": 2}}}}]}`
	g := simtest.Arena(t).Content(fstest.MapFS{"prefabs/brittle.gltf": {Data: []byte(brittle)}}).
		Entry(`{"position": [0, 0.3, 0], "components": {"spawner": {"prefab": "brittle", "every": 0.5}}}`)
	g.Wait(5.1)
	g.WantEvents("broken", "", 10)
	g.Want(g.Frame().Stores().Len() == 3, "there are %d entities", g.Frame().Stores().Len())
}

func TestPiecesNeverPassTheLimitOnEntities(t *testing.T) {
	f := wall(fuse(simtest.Void(t)), `"when": "fuse"`).Frame()
	for f.Stores().Len() < world.MaxEntities-3 {
		f.Stores().Create()
	}
	for range 12 {
		f.Step(&world.Input{})
	}
	if f.Stores().Len() != world.MaxEntities || f.Find("wall/piece2") == 0 {
		t.Errorf("there are %d entities, of which %d are pieces", f.Stores().Len(), breakable.Pieces.Len(f))
	}
}

func TestALateJoinerGetsTheSamePieces(t *testing.T) {
	level := func() *simtest.Game { return wall(fuse(simtest.Arena(t)), `"when": "fuse"`) }
	g := level()
	g.Set("keg.spawn", `{"prefab": "barrel", "components": {"breakable": {"when": "fuse"}}}`)
	g.Wait(0.5)
	g.Set("keg.delete", "true")
	g.Want(g.Exists("keg/piece7"), "the keg has left no pieces")
	joined, err := snapshot.Restore(level().Frame().Library(), snapshot.Append(nil, g.Frame()))
	if err != nil {
		t.Fatal(err)
	}
	for range 60 {
		g.Step(1)
		joined.Step(&world.Input{})
	}
	g.Want(joined.Checksum() == g.Frame().Checksum(), "the two have parted")
}

// BenchmarkBreakingAWall times the feature's turn in the tick that breaks a wall into 16.
// A level's walls are cut as it loads. One that an edit has reshaped is cut as it breaks.
func BenchmarkBreakingAWall(b *testing.B) {
	for _, uncut := range []bool{true, false} {
		b.Run(map[bool]string{true: "uncut", false: "loaded"}[uncut], func(b *testing.B) {
			g := shot(wall(simtest.Arena(b), `"pieces": 16`), geom.V(0, 1.5, -3.7), 30, 10)
			f := g.Frame().Clone()
			for i := range b.N {
				b.StopTimer()
				f.CopyFrom(g.Frame())
				if uncut {
					world.Colliders.Get(f, f.Find("wall")).Size.X += float32(i%100_000) * 1e-6
				}
				f.StepThrough(&world.Input{}, func(f *world.Frame, system *world.System) {
					if system.Name == "breakable" {
						b.StartTimer()
					}
					system.Run(f)
					b.StopTimer()
				})
				if breakable.Pieces.Len(f) != 16 {
					b.Fatal("it did not break")
				}
			}
		})
	}
}
