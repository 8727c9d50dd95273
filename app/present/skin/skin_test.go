package skin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/app/feature"
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/presentation"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// scene is two players who wear a model. The first faces the back of the second, and sees what is drawn.
type scene struct {
	*simtest.Game
	view    *present.View
	context *present.Context
}

func arena(tb testing.TB, model string) *simtest.Game {
	tb.Helper()
	return simtest.Arena(tb).Settings(fmt.Sprintf(`"avatar": %q`, filepath.ToSlash(model))).
		Player(0, simtest.At(0, 1.2)).Player(1, simtest.At(0, 0))
}

func watch(g *simtest.Game) scene {
	s := scene{Game: g, view: present.NewView(feature.Presenters)}
	s.context = presenttest.Follow(g, s.view)
	g.Step(5)
	return s
}

func (s scene) other() *present.Character { return s.view.Character(s.Entity("player1")) }

// joint returns where the second player's model has a joint drawn.
func (s scene) joint(b figure.Bone) geom.Vec3 {
	skin := s.other().Skin
	at := skin.World[skin.Rig.Joints[b]].Col(3)
	return geom.V(at[0], at[1], at[2])
}

func eachModel(t *testing.T, test func(t *testing.T, model string)) {
	t.Helper()
	t.Run("no clips", func(t *testing.T) { test(t, simtest.Mannequin(t)) })
	for _, name := range []string{"Knight.glb", "character-soldier.glb"} {
		t.Run(name, func(t *testing.T) { test(t, testenv.Shared(t, "kits/"+name)) })
	}
}

func TestAKickedCharactersOwnSkinFallsAndGetsUp(t *testing.T) {
	eachModel(t, func(t *testing.T, model string) {
		t.Helper()
		s := watch(arena(t, model).Config("ragdoll", `"down_time": 2`))
		standing, last := s.joint(figure.Head).Y, s.joint(figure.Head)
		s.Want(s.joint(figure.UpperArmR).X > s.joint(figure.UpperArmL).X, "it stands with its back to its way")
		s.Watch(func() {
			s.WantNear("its head's move in a tick", s.joint(figure.Head).Distance(last), 0, 0.45)
			last = s.joint(figure.Head)
		})
		s.Kick(0)
		s.Until("it is down", 1, func() bool { return s.Down("player1") })
		s.Wait(1.9)
		for _, b := range []figure.Bone{figure.Head, figure.UpperArmL, figure.UpperLegR} {
			s.WantVec("the skin's joint", s.joint(b), s.Position("player1/"+figure.Names[b]), 0.06)
		}
		s.WantNear("the widest gap of a joint", s.JointGap("player1/head"), 0, 0.02)
		s.WantBetween("its neck's height", s.joint(figure.Head).Y, 0.03, 0.8*standing)

		restored, err := snapshot.Restore(s.Frame().Library(), snapshot.Append(nil, s.Frame()))
		testenv.Must(t, err)
		s.Want(restored.Checksum() == s.Frame().Checksum(), "a snapshot of it differs")

		s.Until("it is up", 2, func() bool { return !s.Down("player1") })
		s.Wait(0.8)
		s.WantNear("its neck's height", s.joint(figure.Head).Y, standing, 0.05)
	})
}

func TestARigWithNoKneesHasStiffLegsWhenItFalls(t *testing.T) {
	g := arena(t, testenv.Shared(t, "kits/character-soldier.glb"))
	g.Kick(0)
	g.Wait(1.5)
	bend := g.Orientation("player1/upper_leg_l").Inverse().Mul(g.Orientation("player1/lower_leg_l")).Turn().Length()
	g.WantNear("the bend of its knee", bend, 0, 0.05)
}

func TestClipsBlendBySpeedAndState(t *testing.T) {
	s := watch(arena(t, simtest.Mannequin(t, "Idle", "Walking", "Running", "Jump")))
	wantMostly := func(state humanoid.State) {
		t.Helper()
		s.WantNear(humanoid.StateNames[state], s.other().Skin.Weights[state], 1, 0.1)
	}
	wantMostly(humanoid.Idle)
	s.Move(1, 0, 0.3)
	s.Wait(0.4)
	wantMostly(humanoid.Walk)
	s.Move(1, 0, 1)
	s.Wait(0.4)
	wantMostly(humanoid.Run)
	s.Press(1, world.Jump)
	s.Wait(0.25)
	wantMostly(humanoid.Jump)
}

func TestHandsPutTheirWeaponsAwayAndReachForALoad(t *testing.T) {
	s := watch(arena(t,
		simtest.Mannequin(t, "Idle")).Entry(`{"name": "c", "prefab": "crate", "position": [0, 0, -1.3]}`))
	hidden := func(name string) bool {
		skin := s.other().Skin
		return skin.Hidden[slices.IndexFunc(skin.Rig.Nodes, func(n humanoid.Node) bool { return n.Name == name })]
	}
	s.Want(!hidden("Sword") && hidden("Axe"), "it should start with one weapon in its hand")
	s.Grab(1, "c")
	s.Look(1, 0, -10)
	s.Wait(1)
	s.WantVec("its left hand", s.joint(figure.HandL), s.other().Grip(0), 0.1)
	s.WantVec("its right hand", s.joint(figure.HandR), s.other().Grip(1), 0.1)
	s.Want(hidden("Sword") && !hidden("Body"), "it should have put its sword away")
}

func TestAKnightThatGltfpackHasSqueezedStillHoldsOneSwordAndOneShield(t *testing.T) {
	s := watch(arena(t, testenv.Shared(t, "kits/Knight-gltfpack.glb")))
	var held []string
	for i, node := range s.other().Skin.Rig.Nodes {
		if s.other().Skin.Rig.InHand(i) && !s.other().Skin.Hidden[i+1] { // Its mesh is on its child.
			held = append(held, node.Name)
		}
	}
	s.Want(slices.Equal(held, []string{"Badge_Shield", "1H_Sword"}), "it holds %q", held)
}

func TestTheHeadFollowsTheLookAndTheVoice(t *testing.T) {
	s := watch(arena(t, simtest.Mannequin(t, "Idle")))
	pitch := func() float32 { return s.other().Places[figure.Head].Orientation.Forward().Y }
	s.Look(1, 0, -60)
	s.Wait(0.4)
	down := pitch()
	s.WantBetween("the pitch of its head", down, -0.9, -0.5)
	s.context.Players[1].Mouth = 1
	s.Step(1)
	s.WantBetween("its nod", pitch()-down, 0.1, 0.3)
}

func TestWhatIsOnlySeenChangesNothingInTheGame(t *testing.T) {
	model := simtest.Mannequin(t, "Idle", "Running")
	fall := func(keys string) geom.Vec3 {
		g := arena(t, model)
		g.Set("player1.character", keys)
		g.Kick(0)
		g.Wait(0.8)
		return g.Position("player1/head")
	}
	usual := fall(`{}`)
	if got := fall(`{"hide": ["Body"], "clips": {"idle": "Running"}}`); got != usual {
		t.Errorf("with other clips its head fell to %v, and not to %v", got, usual)
	}
	if fall(`{"height": 1.2}`) == usual {
		t.Error("a smaller character has the same ragdoll")
	}
}

func TestACharacterCanBeDressedAndUndressedInPlay(t *testing.T) {
	model := simtest.Mannequin(t)
	s := watch(arena(t, model).Entry(`{"name": "m", "prefab": "enemy", "position": [15, 0, 15]}`))
	s.Set("m.character", fmt.Sprintf(`{"model": %q, "height": 2.7}`, model))
	s.Set("player1.character", "null")
	s.Step(1)
	s.WantNear("the monster's neck", s.view.Character(s.Entity("m")).Skeleton[figure.Head].Y, 1.55*1.5, 0.01)
	s.Want(s.other().Skin == nil, "the player still wears the model")
	err := s.TrySet("m.character.clips.idle", `"Dance"`)
	s.Want(err != nil && strings.Contains(err.Error(), `unknown clip "Dance"`), "a wrong clip gives %v", err)
}

func TestASpawnPointDressesThePlayersAndItsModelGoesIntoAPack(t *testing.T) {
	folder := filepath.Dir(simtest.Mannequin(t))
	game := simtest.Tumbledown()
	level := game.FromText(filepath.Join(folder, "level.json"), []byte(`{"entities": [{"prefab": "floor"},
		{"prefab": "spawn", "components": {"character": {"model": "mannequin.gltf", "height": 1.5}}}]}`))
	_, err := level.Load(0)
	testenv.Must(t, err)
	pack, err := level.Pack()
	testenv.Must(t, err)
	file := filepath.Join(t.TempDir(), "level.tdpack")
	testenv.Must(t, os.WriteFile(file, pack, 0o666))
	level, err = game.Open(file)
	testenv.Must(t, err)
	f, err := level.Load(1)
	testenv.Must(t, err)
	if rig := presentation.RigOf(f, f.Avatar(0)); rig == nil || rig.Skeleton[figure.Head].Y > 1.3 {
		t.Error("the player from the pack does not wear the small model")
	}
}

func TestAWrongNameIsRefusedWithItsLineAndTheNearest(t *testing.T) {
	model := simtest.Mannequin(t, "Idle", "Running")
	for keys, want := range map[string]string{
		`"hide": ["Swort"]`: `hide: unknown node "Swort"; ` +
			`the nearest is "Sword"`,
		`"clips": {"run": "Runing"}`: `clips.run: unknown clip "Runing"; ` +
			`the nearest is "Running"`,
		`"bones": {"head": "mixamorig:Hed"}`: `bones.head: ` +
			`unknown joint "mixamorig:Hed"; the nearest is "mixamorig:Head"`,
		`"bones": {"hed": "mixamorig:Head"}`:                                  `the nearest is "head"`,
		`"bones": {"hips": "mixamorig:LeftArm", "head": "mixamorig:LeftArm"}`: "is both hips and head",
	} {
		err := simtest.Void(t).Entry(`{"prefab": "enemy", "components": {"character": {"model": %q,`+"\n%s}}}",
			model, keys).Load()
		if err == nil || !strings.HasPrefix(err.Error(), "test.json:3") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s on line 3", keys, err, want)
		}
	}
}

func TestWhatIsNoHumanoidIsRefused(t *testing.T) {
	for _, name := range []string{"Fox/Fox.gltf", "SimpleSkin/simple_skin.gltf", "Box/Box.glb"} {
		err := arena(t, testenv.Shared(t, "models/"+name)).Load()
		if err == nil || !strings.Contains(err.Error(), "two legs") && !strings.Contains(err.Error(), "rigged model") {
			t.Errorf("%s as an avatar gives %v", name, err)
		}
	}
}

func BenchmarkARunningKnight(b *testing.B) {
	s := watch(arena(b, testenv.Shared(b, "kits/Knight.glb")))
	s.Move(1, 0, 1)
	s.Wait(0.5)
	b.ReportAllocs()
	for b.Loop() {
		s.view.Update(*s.context) // of two characters
	}
}
