package world_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestSavingRestoringAndChecksummingAllocateNothing(t *testing.T) {
	g := simtest.Level(t, "hall", 2)
	g.Wait(0.5)
	f := g.Frame()
	saved := f.Clone()
	if allocations := testing.AllocsPerRun(10, func() { saved.CopyFrom(f); saved.Checksum() }); allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestTheNavmeshTakesEveryStaticShapeAndFollowsItsConfig(t *testing.T) {
	from, to := simtest.At(0, 6), simtest.At(0, -6)
	length := func(f *world.Frame) (sum float32) {
		corners, reached := f.Path(from, to)
		for i := 1; reached && i < len(corners); i++ {
			sum += corners[i].Distance(corners[i-1])
		}
		return sum
	}
	for components, detour := range map[string]bool{
		`"collider": {"size": [4, 4, 4]}`:                            true,
		`"collider": {"shape": "sphere", "radius": 2}`:               true,
		`"collider": {"shape": "capsule", "radius": 2, "height": 9}`: true,
		`"collider": {"shape": "hull"}`:                              true,
		`"collider": {"shape": "mesh"}`:                              true,
		`"collider": {"size": [4, 4, 4], "trigger": true}`:           false,
	} {
		g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(30, 1, 30)).
			Entry(`{"prefab": "barrel", "components": {"body": null, %s}}`, components).Prop("crate", simtest.At(0, 4))
		near := length(g.Frame())
		g.Set("config.navmesh.radius", "1.5")
		far := length(g.Frame())
		g.Want(near >= 11.99 && (near > 12.02) == detour && (far > near+0.1) == detour,
			"with %s the path is %g m, and %g m for a wider walker", components, near, far)
	}
}

func TestAnEntityThatIsGoneIsHarmlessToAskAboutOrChange(t *testing.T) {
	g := simtest.Arena(t).Prop("crate", simtest.At(0, 0))
	g.Step(1)
	f, gone := g.Frame().Clone(), g.Entity("crate")
	f.Destroy(gone)
	before := f.Checksum()
	f.Destroy(gone)
	f.Halt(gone)
	f.Move(gone, geom.At(geom.Up(1)))
	f.SetKinematic(gone, true)
	f.SuspendDrag(gone, true)
	g.Want(f.Checksum() == before, "the frame has changed")
	g.Want(len(f.Meetings(gone)) == 0 && f.Name(gone) == "" && f.Center(gone) == geom.Vec3{} &&
		f.Bottom(gone) == 0, "something is left of it")
}
