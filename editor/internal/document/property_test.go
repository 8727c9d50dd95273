package document

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/tests/testenv"
)

func init() { _ = flag.Set("rapid.seed", "1") } // The command line can give another.

var starts = []string{
	gatehouse, "{}", `{"entities":[{"prefab":"crate"},{"prefab":"crate"}, // x` + "\n" + `{},{},]}`,
	"{\"entities\": [ // none\n]}",
}

func anyEdit(t *rapid.T, e *Edit) error {
	var id ID
	if entries := e.Entries(); len(entries) > 0 {
		id = rapid.SampledFrom(entries).Draw(t, "entry").ID
	}
	place := At(geom.V(rapid.Float32Range(-99, 99).Draw(t, "x"), 0, 0))
	place.Rotation.Y = rapid.SampledFrom([]float32{0, 90}).Draw(t, "yaw")
	path := strings.Split(rapid.SampledFrom([]string{"components.body.mass",
		"nodes.ball.components.light.range", "editor.hidden"}).Draw(t, "path"), ".")
	switch kind := rapid.IntRange(0, 10).Draw(t, "kind"); {
	case kind == 0 || id == Level:
		e.Add("crate", "crate", place, `{"body":{}}`)
	case kind == 1:
		e.Delete([]ID{id})
	case kind == 2:
		e.Move(id, place)
	case kind == 3:
		return e.Rename(id,
			rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{"crate", "crate2", "gate"})).
				Draw(t, "name"))
	case kind == 4:
		e.Set(id, path, "2")
	case kind == 5:
		e.Unset(id, path)
	case kind == 6:
		e.Set(Level, e.ConfigPath("enemy", path[1]), "[1,2]")
	case kind == 7:
		e.Unset(Level, e.ConfigPath("enemy", path[1]))
	case kind == 8:
		e.Set(id, Path{"components", "lock", "key"}, `"crate"`)
		if e.Owner("crate") == 0 {
			e.Unset(id, Path{"components", "lock", "key"})
		}
	case kind == 9:
		_, err := e.Paste(e.Copy([]ID{id, e.Entries()[0].ID}, nil), nil)
		return err
	default:
		return e.Replace(level.File{Text: []byte(rapid.SampledFrom(starts).Draw(t, "text"))})
	}
	return nil
}

func TestAnyEditsUndoneGiveTheSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom(starts).Draw(t, "start")
		d := parse(t, start)
		texts := map[Version]string{d.Version(): start}
		change := func(e *Edit) error {
			for range rapid.IntRange(1, 3).Draw(t, "edits") {
				if err := anyEdit(t, e); err != nil {
					return err
				}
			}
			return nil
		}
		check := func(t *rapid.T) {
			text := string(d.Text())
			if before, seen := texts[d.Version()]; seen && before != text {
				t.Fatalf("this was\n%s\nand is now\n%s", before, text)
			}
			texts[d.Version()] = text
			read := parse(t, text)
			if string(read.Text()) != text || !slices.Equal(read.Names(), d.Names()) {
				t.Fatalf("it reads back as %q in\n%s\nand not as %q in\n%s", read.Names(), read.Text(), d.Names(), text)
			}
			for _, entry := range d.Entries() {
				if slices.ContainsFunc(entry.Links, func(link Link) bool { return d.Owner(link.To) == 0 }) {
					t.Fatalf("a link of %s leads nowhere in\n%s", entry.Text(), text)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"edit":   func(*rapid.T) { _ = d.Edit("edit", change) }, // A refusal must change nothing, which check sees.
			"drag":   func(*rapid.T) { _ = d.Drag("drag", change) },
			"drag2":  func(*rapid.T) { _ = d.Drag("drag", change) },
			"cancel": func(*rapid.T) { d.Cancel() },
			"undo":   func(*rapid.T) { d.Undo() },
			"redo":   func(*rapid.T) { d.Redo() },
			"":       check,
		})
		for undo, _ := d.Steps(); undo != ""; undo, _ = d.Steps() {
			d.Undo()
			check(t)
		}
		if string(d.Text()) != start {
			t.Fatalf("all undone, it is\n%s", d.Text())
		}
	})
}

func TestSavingAndLoadingChangeNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "level.json")
	rapid.Check(t, func(t *rapid.T) {
		s := spelling{plain.encoding, rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "newline")}
		if mark := rapid.SampledFrom([]string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}).Draw(t, "mark"); mark != "" {
			s.encoding = byteOrderMarks[mark]
		}
		original, err := s.encode([]byte(rapid.SampledFrom(starts).Draw(t, "start")))
		testenv.Must(t, err)
		testenv.Must(t, os.WriteFile(path, original, 0o644))
		f, err := Open(path, nil, sim.NewGame().Links())
		testenv.Must(t, err)
		edits := rapid.IntRange(0, 5).Draw(t, "edits")
		for range edits {
			_ = f.Edit("edit", func(e *Edit) error { return anyEdit(t, e) }) // Some are refused.
		}
		testenv.Must(t, f.Save())
		again, err := Open(path, nil, sim.NewGame().Links())
		testenv.Must(t, err)
		if !slices.Equal(again.Text(), f.Text()) {
			t.Fatalf("saved\n%s\nand loaded\n%s", f.Text(), again.Text())
		}
		for range edits {
			f.Undo()
		}
		testenv.Must(t, f.Save())
		if saved, _ := os.ReadFile(path); !slices.Equal(saved, original) {
			t.Fatalf("the file was %q, and is now %q", original, saved)
		}
	})
}
