package app

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/internal/safefile"
	"tumbledown/tests/testenv"
)

func TestAPackIsALevelWithoutTheFilesThatItWasMadeOf(t *testing.T) {
	source, pack := t.TempDir(), filepath.Join(t.TempDir(), "für dich.tumble")
	for _, folder := range []string{"prefabs", "sounds"} {
		if err := os.CopyFS(filepath.Join(source, folder),
			os.DirFS(filepath.Join(testenv.Root(), "assets", folder))); err != nil {
			t.Fatal(err)
		}
	}
	level := filepath.Join(source, "levels", "mine.json")
	if err := safefile.Write(level,
		[]byte(`{"entities": [{"prefab": "../prefabs/floor_medium.glb"}, {"prefab": "spawn", "position": [2, 0, 2]},
		{"name": "box", "prefab": "crate", "position": [0, 2, 0],
		  "components": {"sound": {"impact": "../sounds/bonk.wav"}}}]}`)); err != nil {
		t.Fatal(err)
	}
	play := func(level string) []string {
		return succeed(t, "sim", level, "--ticks", "60", "--players", "1", "--watch", "box")
	}
	want := play(level)
	if o := tumbledown(t, "pack", level, "-o", level); o.status != 1 {
		t.Errorf("packing a level over itself gave %+v", o)
	}
	succeed(t, "pack", level, "-o", pack)
	if err := os.RemoveAll(source); err != nil {
		t.Fatal(err)
	}
	if got := play(pack); !slices.Equal(got, want) {
		t.Errorf("the pack plays as %q, want %q", got, want)
	}
	succeed(t, "check", pack)
	succeed(t, "path", pack, "--from", "0,0,0", "--to", "2,0,2")
	succeed(t, "pack", pack, "-o", pack+"2")
	first, _ := os.ReadFile(pack)
	if second, _ := os.ReadFile(pack + "2"); !bytes.Equal(first, second) {
		t.Error("packed again, it is not the same")
	}
}

func TestABadPackIsRefusedWithItsCause(t *testing.T) {
	archive := func(claimed uint64, members ...string) string {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		for pair := range slices.Chunk(members, 2) {
			member, _ := w.Create(pair[0])
			_, _ = member.Write([]byte(pair[1]))
		}
		_, _ = w.CreateRaw(&zip.FileHeader{Name: "huge", UncompressedSize64: claimed})
		_ = w.Close()
		return data.String()
	}
	outside := filepath.ToSlash(filepath.Join(testenv.Root(), "assets", "prefabs", "crate.glb"))
	for want, data := range map[string]string{
		"damaged or cut short":      archive(0, "pack.json", "{}")[:40],
		"not a whole packed level":  archive(0, "holiday.jpg", ""),
		"get a newer Tumbledown":    archive(0, "pack.json", `{"format": 2, "files": 5}`),
		"past the limit of 256 MiB": archive(1<<40, "pack.json", `{"files": {"a.glb": "huge"}}`, "level.json", "{}"),
		"pack.json: want an object": archive(0, "pack.json", `{"files": 5}`, "level.json", "{}"),
		"not in the pack": archive(0,
			"pack.json", "\ufeff{\"format\": 1.0, /* typed */}", "level.json",
			`{"entities": [{"prefab": "`+outside+`"}]}`),
	} {
		if o := tumbledown(t, "sim", write(t, "bad.tumble", data)); o.status != 1 ||
			!strings.Contains(o.stderr, want) || !strings.Contains(o.stderr, "bad.tumble") {
			t.Errorf("got %+v, want %q", o, want)
		}
	}
}
