package netplay_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"tumbledown/netplay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

const user = "ann-private"

// statue is a model with a buffer in the folder beside its own, and some extras.
const statue = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"extras": %s}],
	"buffers": [{"uri": "../buffers/statue.bin", "byteLength": 4}]}`

const prop = `{"components": {"collider": {"size": [1, 1, 1]}, "body": {"mass": 1}}}`

// machine makes a home folder with a kit in it, and returns the folder above the homes.
func machine(t *testing.T) (root string) {
	t.Helper()
	root = filepath.ToSlash(t.TempDir())
	t.Setenv("HOME", root+"/"+user)
	t.Setenv("USERPROFILE", root+"/"+user)
	for _, kit := range []string{root + "/" + user + "/kit", root + "/drive/kit"} {
		write(t, kit+"/models/statue.gltf", fmt.Sprintf(statue, prop))
		write(t, kit+"/buffers/statue.bin", "data")
	}
	return root
}

func write(t *testing.T, name, text string) {
	t.Helper()
	testenv.Must(t, os.MkdirAll(filepath.Dir(name), fs.ModePerm))
	testenv.Must(t, os.WriteFile(name, []byte(text), 0o600))
}

func levelWith(t *testing.T, name, prefab string) *netplay.Level {
	t.Helper()
	level, err := netplay.Load(simtest.Tumbledown().FromText(name, fmt.Appendf(nil, `{"entities": [ // It's a "comment.
		{"name": "statue", "prefab": %q}]}`, prefab)))
	testenv.Must(t, err)
	return level
}

func TestAGuestSeesNoneOfTheHostsFolders(t *testing.T) {
	root := machine(t)
	home := root + "/" + user
	for _, c := range []struct{ level, prefab string }{
		{home + "/kit/yard.json", "models/statue.gltf"},
		{home + "/levels/yard.json", home + "/kit/models/statue.gltf"},
		{home + "/levels/yard.json", strings.ReplaceAll(root+"/drive/kit/./models/statue.gltf", "/", `\`)},
		{root + "/drive/yard.json", "../" + user + "/kit/models/statue.gltf"},
	} {
		var lock sync.Mutex
		var seen strings.Builder
		h, invite := host(t, levelWith(t, c.level, c.prefab), netplay.Options{})
		g := join(t, invite, netplay.Options{Verified: func(tick netplay.Tick) error {
			lock.Lock()
			defer lock.Unlock()
			if s := tick.Segment; s != nil {
				fmt.Fprintf(&seen, "%s %s %s %s\n", s.Level.Name, s.Level.Text, s.Files, s.Snapshot)
			} else {
				fmt.Fprintln(&seen, tick.Input.Commands)
			}
			return nil
		}})
		testenv.Must(t, h.Edit("copy.spawn", fmt.Sprintf(`{"prefab": %q}`, c.prefab)))
		g.see(t, "the copy", func(f *world.Frame) bool { return f.Find("copy") != 0 })
		g.keepStep(t, 1)
		g.Close()
		for _, private := range []string{user, filepath.Base(filepath.Dir(root)), "drive"} {
			if strings.Contains(seen.String(), private) || !strings.Contains(seen.String(), "statue.bin") {
				t.Errorf("with %s in %s, the guest saw %q, or not the level", c.prefab, c.level, private)
			}
		}
	}
}

func TestAWholePathInsideAModelIsPlayedAloneButNotHosted(t *testing.T) {
	kit := machine(t) + "/" + user + "/kit"
	write(t, kit+"/models/variant.gltf", fmt.Sprintf(statue, fmt.Sprintf(`{"prefab": %q}`, kit+"/models/statue.gltf")))
	w := open(t, netplay.Play(levelWith(t, kit+"/yard.json", "models/variant.gltf"), netplay.Options{}))
	testenv.Must(t, w.Step())
	if err := w.Host(loopback); err == nil || !strings.Contains(err.Error(), "guests would see the path "+kit) {
		t.Errorf("hosting gave: %v", err)
	}
}
