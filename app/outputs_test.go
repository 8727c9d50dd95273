package app

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/internal/safefile"
	"tumbledown/sim"
	"tumbledown/sim/replay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// workFolder enters a folder that has a file of each kind, and returns their contents by name.
func workFolder(t *testing.T) map[string][]byte {
	t.Helper()
	t.Chdir(filepath.Dir(write(t, "my.json", `{"entities": [{"prefab": "floor"}, {"prefab": "crate"}]}`)))
	testenv.Must(t, os.WriteFile("notes.txt", []byte("ideas"), 0o666))
	testenv.Must(t, os.WriteFile("moves.jsonl", []byte(`{"tick": 1, "join": 0}`), 0o666))
	testenv.Must(t, os.WriteFile("empty.jsonl", nil, 0o666))
	testenv.Must(t, os.Symlink("my.json", "link"))
	succeed(t, "pack", "my.json", "-o", "my.tumble")
	succeed(t, "sim", "my.json", "--ticks", "5", "--record", "my.replay")
	return contents(t)
}

func contents(t *testing.T) map[string][]byte {
	t.Helper()
	names, _ := filepath.Glob("*")
	files := map[string][]byte{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		testenv.Must(t, err)
		files[name] = data
	}
	return files
}

func TestNoCommandReplacesAFileOfAnotherKindOrOneThatItReads(t *testing.T) {
	before := workFolder(t)
	const invite = "tumbledown://127.0.0.1:9/1#aaaaaaaaaaaaaaaaaaaaaaaaaa"
	for command, own := range map[string][]string{
		"sim hall --ticks 1 --script empty.jsonl --record":        {"my.replay"},
		"play --script empty.jsonl --record":                      {"my.replay"},
		"bot --join " + invite + " --script empty.jsonl --record": {"my.replay"},
		"serve hall --listen 127.0.0.1:0 --record":                {"my.replay", "empty.jsonl"},
		"serve hall --listen 127.0.0.1:0 --invites":               {"empty.jsonl"},
		"pack my.tumble -o":                                       {"empty.jsonl"},
		"replay my.replay --export":                               {"moves.jsonl", "empty.jsonl"},
	} {
		for name := range before {
			if slices.Contains(own, name) {
				continue
			}
			o := tumbledown(t, append(strings.Fields(command), name)...)
			if o.status != exitFailed ||
				!strings.HasPrefix(o.stderr, name+": this ") && !strings.Contains(o.stderr, "\n"+name+": this ") {
				t.Errorf("%s %s gave %+v", command, name, o)
			}
		}
	}
	for name, data := range contents(t) {
		if was, known := before[name]; !known || !bytes.Equal(data, was) {
			t.Errorf("%s has come or changed", name)
		}
	}
}

func TestACommandReplacesAFileOfItsOwnKind(t *testing.T) {
	before := workFolder(t)
	succeed(t, "sim", "hall", "--ticks", "1", "--record", "my.replay")
	succeed(t, "pack", "hall", "-o", "my.tumble")
	succeed(t, "replay", "my.replay", "--export", "moves.jsonl")
	after := contents(t)
	for _, name := range []string{"my.replay", "my.tumble", "moves.jsonl"} {
		if bytes.Equal(after[name], before[name]) || len(after) != len(before) {
			t.Errorf("%s is as it was, or there are %d files", name, len(after))
		}
	}
}

func TestAnExportedScriptRunsWhereTheLevelIsNot(t *testing.T) {
	level := write(t, "my.json", `{"entities": [{"prefab": "floor"}, {"prefab": "crate", "position": [0, 2, 0]}]}`)
	t.Chdir(t.TempDir())
	want := succeed(t, "sim", level, "--ticks", "50", "--record", "a.replay")
	for range 2 {
		command := succeed(t, "replay", "a.replay", "--export", "a.jsonl")[0]
		if got := succeed(t, strings.Fields(command)[1:]...); !slices.Equal(got, want) || len(contents(t)) != 3 {
			t.Errorf("%s gives %q, want %q, among %d files", command, got, want, len(contents(t)))
		}
	}
}

func TestAServerThatIsGivenAFileForItsInvitesPrintsNone(t *testing.T) {
	t.Setenv("TUMBLEDOWN_INVITES", filepath.Join(t.TempDir(), "invites"))
	ctx, stop := context.WithCancel(t.Context())
	var output bytes.Buffer
	ended := make(chan int)
	go func() {
		ended <- run(ctx, strings.Fields("serve hall --listen 127.0.0.1:0 --rooms 2"),
			&output, &output)
	}()
	o := tumbledown(t, "invites")
	for limit := time.Now().Add(time.Minute); o.status != 0 && time.Now().Before(limit); o = tumbledown(t, "invites") {
		time.Sleep(10 * time.Millisecond)
	}
	stop()
	status := <-ended
	if strings.Count(o.stdout, `{"invite":"tumbledown://`) != 2 || status != 0 ||
		strings.Contains(output.String(), "://") {
		t.Errorf("invites gave %+v, and the server %d:\n%s", o, status, &output)
	}
}

func TestNoCommandCarriesAPrivateFile(t *testing.T) {
	t.Chdir(t.TempDir())
	testenv.Must(t, safefile.Write(".ssh/id", []byte("a made-up secret of thirty-six bytes")))
	testenv.Must(t, safefile.Write("cave/a.gltf", []byte(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "../.ssh/id"}]}`)))
	succeed(t, "sim", "cave/a.gltf", "--ticks", "1")
	for _, command := range []string{"check", "pack -o out", "sim --record out", "serve --listen 127.0.0.1:0"} {
		o := tumbledown(t, append(strings.Fields(command), "cave/a.gltf")...)
		_, missing := os.Stat("out")
		if o.status != exitFailed || !strings.Contains(o.stderr, `a.gltf: the uri "../.ssh/id"`) || missing == nil {
			t.Errorf("%s gave %+v", command, o)
		}
	}
}

func TestAMisplacedInviteIsQuotedWithoutItsSecret(t *testing.T) {
	for _, command := range []string{"bot", "sim", "serve", "check"} {
		o := tumbledown(t, command, "tumbledown://127.0.0.1:9/1#abcdefghijklmnopqrstuvwxyz")
		if o.status == 0 || !strings.Contains(o.stderr, "/1#…") || strings.Contains(o.stderr, "abcdef") {
			t.Errorf("%s gave %+v", command, o)
		}
	}
}

func TestNoReplayOrPackTellsTheUsersName(t *testing.T) {
	home := filepath.Join(t.TempDir(), "ada-lovelace")
	t.Setenv("HOME", home)
	model, level := filepath.Join(home, "kit", "a.gltf"), filepath.Join(home, "levels", "my.json")
	testenv.Must(t, safefile.Write(model, []byte(`{"asset": {"version": "2.0"}}`)))
	testenv.Must(t, safefile.Write(level, fmt.Appendf(nil, `{"entities": [{"prefab": %q}]}`, model)))
	t.Chdir(t.TempDir())
	succeed(t, "sim", level, "--ticks", "1", "--record", "a.replay")
	succeed(t, "pack", level, "-o", "a.tumble")

	reader, err := replay.NewReader(bytes.NewReader(contents(t)["a.replay"]), sim.NewGame().Actions())
	testenv.Must(t, err)
	first, err := reader.Next()
	testenv.Must(t, err)
	packed, err := simtest.Tumbledown().Open("a.tumble")
	testenv.Must(t, err)
	told := fmt.Sprintf("%s %s %s %s", first.Segment.Level, first.Segment.Files, packed.Text, packed.Files())
	if strings.Contains(told, "lovelace") || strings.Count(told, "/a.gltf") != 4 {
		t.Errorf("they hold %.2000s", told)
	}
	succeed(t, "replay", "--verify", "a.replay")
	succeed(t, "sim", "a.tumble", "--ticks", "1")
}
