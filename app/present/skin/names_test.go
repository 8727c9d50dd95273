package skin_test

import (
	"maps"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
	"tumbledown/tests/testenv"
)

// skeleton returns a model whose joints have some names, in the order of the bones, where * stands for either side.
// The decoys come first.
func skeleton(left, right, names string, decoys ...string) (m *humanoid.Model, want map[string]string) {
	m, want = &humanoid.Model{}, map[string]string{}
	add := func(name string, at geom.Vec3) {
		m.Nodes = append(m.Nodes, humanoid.Node{Name: name, Parent: -1, Place: geom.At(at).Affine(), IsJoint: true})
	}
	for _, name := range decoys {
		add(name, geom.Vec3{})
	}
	heights := []float32{1, 1.2, 1.6, 1.5, 1.2, 0.9, 0.9, 0.5, 0.1}
	for b, which := range []int{0, 1, 2, 3, 4, 5, 3, 4, 5, 6, 7, 8, 6, 7, 8} {
		side, z := left, float32(0.2)
		if strings.HasSuffix(humanoid.BoneNames[b], "_r") {
			side, z = right, -0.2
		}
		name := strings.ReplaceAll(strings.Fields(names)[which], "*", side)
		add(name, geom.V(0, heights[which], z))
		want[humanoid.BoneNames[b]] = name
	}
	m.Skin = []humanoid.Vertex{{}, {Position: geom.Up(2)}}
	return m, want
}

func TestBonesAreMatchedByTheNamesThatToolsGiveThem(t *testing.T) {
	for tool, c := range map[string]struct{ left, right, names, decoys string }{
		"Mixamo": {
			"Left", "Right", "m:Hips m:Spine1 m:Head m:*Arm m:*ForeArm m:*Hand m:*UpLeg m:*Leg m:*Foot",
			"m:Spine m:Spine2 m:HeadTop_End m:LeftShoulder m:LeftHandIndex1 m:LeftToeBase",
		},
		"Mixamo, numbered by Sketchfab": {
			"Left", "Right",
			"mixamorigHips_01 mixamorigSpine1_03 mixamorigHead_06 mixamorig*Arm_09 mixamorig*ForeArm_010 " +
				"mixamorig*Hand_011 mixamorig*UpLeg_055 mixamorig*Leg_056 mixamorig*Foot_057",
			"_rootJoint mixamorigSpine_02",
		},
		"Rigify": {
			"L", "R", "DEF-spine DEF-spine.002 DEF-spine.006 DEF-upper_arm.* DEF-forearm.* DEF-hand.* DEF-thigh.* " +
				"DEF-shin.* DEF-foot.*",
			"root hips chest head ORG-thigh.L DEF-pelvis.L DEF-spine.001 DEF-thigh.L.001 DEF-upper_arm.R.001",
		},
		"VRM": {
			"L", "R", "J_Bip_C_Hips J_Bip_C_Chest J_Bip_C_Head J_Bip_*_UpperArm J_Bip_*_LowerArm J_Bip_*_Hand " +
				"J_Bip_*_UpperLeg J_Bip_*_LowerLeg J_Bip_*_Foot",
			"Root J_Bip_C_Spine J_Bip_C_UpperChest J_Sec_L_Bust1",
		},
		"KayKit": {
			"l", "r", "hips chest head upperarm.* lowerarm.* hand.* upperleg.* lowerleg.* foot.*",
			"root spine wrist.l handslot.l kneeIK.l IK-foot.l handIK.r",
		},
	} {
		model, want := skeleton(c.left, c.right, c.names, strings.Fields(c.decoys)...)
		rig, err := model.Fit(humanoid.Options{Height: 1})
		testenv.Must(t, err)
		if got := rig.BoneMatches(); !maps.Equal(got, want) {
			t.Errorf("%s: matched %v, want %v", tool, got, want)
		}
		if right := rig.Skeleton[humanoid.UpperArmR]; right.Distance(geom.V(0.1, 0.75, 0)) > 0.001 {
			t.Errorf("%s: a model that faced -X and was 2 high has its right shoulder at %v", tool, right)
		}
	}
}

func TestClipsAreMatchedByName(t *testing.T) {
	model, _ := skeleton("l", "r", "hips chest head arm.* elbow.* hand.* thigh.* shin.* foot.*")
	model.Clips = []string{
		"Sit_Idle", "Armature|Idle_Loop", "Walking_Backwards", "Walking_A", "Running_Strafe", "Run.001",
	}
	rig, err := model.Fit(humanoid.Options{Height: 1})
	testenv.Must(t, err)
	want := map[string]string{
		"idle": "Armature|Idle_Loop", "walk": "Walking_A", "run": "Run.001", "backward": "Walking_Backwards",
	}
	if got := rig.ClipMatches(); !maps.Equal(got, want) {
		t.Errorf("matched %v, want %v", got, want)
	}
}
