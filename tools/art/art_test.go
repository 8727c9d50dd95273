package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
)

const folder = "../../assets/prefabs/"

func TestTheCommittedFilesAreCurrent(t *testing.T) {
	made, err := files()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range made {
		if got, err := os.ReadFile(folder + name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date; run go generate ./tools/...", name)
		}
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if made[entry.Name()] == nil {
			t.Errorf("nothing makes %s", entry.Name())
		}
	}
}

func load(t *testing.T, name string) *gltf.Model {
	t.Helper()
	m, err := gltf.Load(folder+name+".glb", os.ReadFile)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func points(m *gltf.Model, n gltf.Node) (all []mgl32.Vec3) {
	for _, p := range m.Meshes[n.Mesh].Primitives {
		for _, position := range p.Positions {
			all = append(all, mgl32.Vec3(position).Add(n.Translation))
		}
	}
	return all
}

func TestThingsStandOnTheirOriginAndFloorsEndThere(t *testing.T) {
	for name, want := range map[string][2]float32{
		"crate": {0, 0.8}, "barrel": {0, 0.9}, "stool": {0, 0.46}, "skull": {0, 0.27},
		"floor": {-1.2, 0}, "floor_large": {-1.2, 0},
	} {
		m := load(t, name)
		low, high := float32(math.Inf(1)), float32(math.Inf(-1))
		for _, p := range points(m, m.Nodes[0]) {
			low, high = min(low, p.Y()), max(high, p.Y())
		}
		if mgl32.Abs(low-want[0]) > 0.015 || mgl32.Abs(high-want[1]) > 0.015 {
			t.Errorf("%s reaches from %v to %v, want %v", name, low, high, want)
		}
	}
}

func TestTheBarrelsHullHasOnlyItsFortyEightCorners(t *testing.T) {
	m := load(t, "barrel")
	all := points(m, m.Nodes[0])
	corners := map[mgl32.Vec3]bool{}
	for i := range 2000 { // directions along a spiral that covers the sphere
		direction := mgl32.SphericalToCartesian(1, float32(math.Acos(1-(float64(i)+0.5)/1000)), float32(i)*2.39996)
		corners[slices.MaxFunc(all,
			func(a, b mgl32.Vec3) int { return int(math.Copysign(1, float64(a.Sub(b).Dot(direction)))) })] = true
	}
	if len(corners) != 48 {
		t.Errorf("got %d corners", len(corners))
	}
}

type limbComponents struct {
	Collider struct {
		Size, Offset   mgl32.Vec3
		Radius, Height float32
	}
	Body   struct{ Mass float32 }
	Joints []struct{ To string }
}

// merge reads a node's components over those already there, as a variant does.
func (c *limbComponents) merge(t *testing.T, n gltf.Node) {
	t.Helper()
	if err := json.Unmarshal(n.Extras, &struct{ Components *limbComponents }{c}); err != nil {
		t.Fatal(err)
	}
}

// gap is the distance between two limbs at rest, when each is an upright box with a rounded skin.
func gap(a, b limbComponents, apart mgl32.Vec3) float32 {
	apart = apart.Add(a.Collider.Offset).Sub(b.Collider.Offset)
	cores := a.Collider.Size.Add(b.Collider.Size).Mul(0.5)
	cores[1] += max(a.Collider.Height/2-a.Collider.Radius, 0) + max(b.Collider.Height/2-b.Collider.Radius, 0)
	for i := range apart {
		apart[i] = max(mgl32.Abs(apart[i])-cores[i], 0)
	}
	return apart.Len() - a.Collider.Radius - b.Collider.Radius
}

func TestRagdollsFitTheirCharactersAndStartClearOfThemselves(t *testing.T) {
	base := load(t, "ragdoll").Nodes[1:]
	for character, want := range map[string]struct {
		ragdoll       string
		stature, mass float32
	}{
		"player": {"ragdoll", 1, 70}, "dummy": {"ragdoll", 1, 70}, "enemy": {"enemy_ragdoll", 1.35, 70},
		"ogre": {"ogre_ragdoll", 1.35, 160}, "imp": {"imp_ragdoll", 1, 15},
		"stilt_knight": {"stilt_knight_ragdoll", 1.1, 120},
	} {
		ragdoll := want.ragdoll
		parts, nodes := load(t, character).Nodes[1:], load(t, ragdoll).Nodes[1:]
		stature := parts[0].Translation[1] / nodes[0].Translation[1]
		if mgl32.Abs(stature-want.stature) > 1e-4 {
			t.Errorf("%s is %v times as tall as its ragdoll, want %v", character, stature, want.stature)
		}
		limbs, mass := make([]limbComponents, len(nodes)), float32(0)
		for i, n := range nodes {
			if n.Name != parts[i].Name ||
				mgl32.Vec3(n.Translation).Mul(stature).Sub(parts[i].Translation).Len() > 1e-4 {
				t.Errorf("%s has %s at %v, and its ragdoll %s at %v",
					character, parts[i].Name, parts[i].Translation, n.Name, n.Translation)
			}
			limbs[i].merge(t, base[i])
			limbs[i].merge(t, n)
			mass += limbs[i].Body.Mass
			for j, other := range nodes[:i] {
				if limbs[i].Joints[0].To != other.Name &&
					gap(limbs[i], limbs[j], mgl32.Vec3(n.Translation).Sub(other.Translation)) < 0.005 {
					t.Errorf("%s: %s touches %s", ragdoll, n.Name, other.Name)
				}
			}
		}
		if len(nodes) != 11 || mgl32.Abs(mass-want.mass) > 1e-3 {
			t.Errorf("%s has %d limbs and %v kg", ragdoll, len(nodes), mass)
		}
	}
}
