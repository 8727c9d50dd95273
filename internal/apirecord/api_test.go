//go:build cgo && linux

package apirecord

import (
	"archive/zip"
	"bytes"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"tumbledown/internal/testenv"
)

var update = flag.Bool("update", false, "add the new exported names to the record")

// record is a zip of each public package's export data, without positions. They repeat one another, so it is compressed as a whole.
const record = "testdata/api.zip.zst"

// api is packages by their paths.
type api map[string]*types.Package

func TestTheExportedNamesAreThoseOnRecord(t *testing.T) {
	present := presentAPI(t)
	recorded, err := os.ReadFile(record)
	testenv.Must(t, err)
	var added []string
	for _, change := range changes(decode(t, recorded), decode(t, present)) {
		if change.Compatible {
			added = append(added, change.Message)
		} else {
			t.Error("this breaks a promise: ", change.Message)
		}
	}
	switch {
	case *update && !t.Failed():
		testenv.Must(t, os.WriteFile(record, present, 0o644))
	case len(added) > 0:
		t.Errorf("hide these, or promise them with: go test ./internal/apirecord -update\n%s", strings.Join(added, "\n"))
	}
}

func TestABreakIsSeenInAPackageAndBehindAnAlias(t *testing.T) {
	release := func(function, field, other string) api {
		inner := compile(t, "tumbledown/internal/inner", "package inner; type Tick struct{ "+field+" int }; type Other struct{ "+other+" int }", nil)
		face := compile(t, "tumbledown/face", `package face; import "tumbledown/internal/inner"; type Tick = inner.Tick; func `+function+"() {}", inner)
		return decode(t, encode(t, api{face.Path(): face}))
	}
	old := release("Play", "Frame", "A")
	for want, now := range map[string]api{
		"":                                     release("Play", "Frame", "B"),
		"tumbledown/face: Play: removed":       release("play", "Frame", "A"),
		"tumbledown/face: Tick.Frame: removed": release("Play", "frame", "A"),
		"tumbledown/face: removed":             {},
	} {
		var broken []string
		for _, change := range changes(old, now) {
			if !change.Compatible {
				broken = append(broken, change.Message)
			}
		}
		if got := strings.Join(broken, "; "); got != want {
			t.Errorf("the breaks are %q, want %q", got, want)
		}
	}
}

func changes(old, now api) (all []apidiff.Change) {
	for _, path := range slices.Sorted(maps.Keys(old)) {
		if now[path] == nil {
			all = append(all, apidiff.Change{Message: path + ": removed"})
			continue
		}
		for _, change := range slices.Concat(apidiff.Changes(old[path], now[path]).Changes, aliasChanges(old[path], now[path])) {
			all = append(all, apidiff.Change{Message: path + ": " + change.Message, Compatible: change.Compatible})
		}
	}
	for path := range now {
		if old[path] == nil {
			all = append(all, apidiff.Change{Message: path + ": added", Compatible: true})
		}
	}
	return all
}

// aliasChanges looks into the internal types that a package gives a public name. apidiff alone compares only their names.
func aliasChanges(old, now *types.Package) (found []apidiff.Change) {
	for _, name := range old.Scope().Names() {
		before, after := hiddenType(old, name), hiddenType(now, name)
		if before == nil || after == nil {
			continue
		}
		ofIt := regexp.MustCompile(`^(\(\*)?` + before.Name() + `\b`)
		for _, change := range apidiff.Changes(before.Pkg(), after.Pkg()).Changes {
			if ofIt.MatchString(change.Message) {
				found = append(found, change)
			}
		}
	}
	return found
}

func hiddenType(p *types.Package, name string) *types.TypeName {
	if alias, ok := p.Scope().Lookup(name).(*types.TypeName); ok && alias.Exported() {
		if named, ok := types.Unalias(alias.Type()).(*types.Named); ok && named.Obj().Pkg() != nil && isInternal(named.Obj().Pkg().Path()) {
			return named.Obj()
		}
	}
	return nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func presentAPI(t *testing.T) []byte {
	t.Helper()
	// Go caches a test's result until a file that it looked at changes, and does not see what the go command reads for it.
	testenv.Must(t, filepath.WalkDir(testenv.Root(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "build") {
			return fs.SkipDir
		}
		if filepath.Ext(path) == ".go" {
			_, err = os.Stat(path)
		}
		return err
	}))
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "tumbledown/...")
	testenv.Must(t, err)
	if packages.PrintErrors(loaded) > 0 {
		t.FailNow()
	}
	public := api{}
	for _, p := range loaded {
		if p.Name != "main" && !isInternal(p.PkgPath) && slices.ContainsFunc(p.Types.Scope().Names(), token.IsExported) {
			public[p.PkgPath] = p.Types
		}
	}
	return encode(t, public)
}

func encode(t *testing.T, a api) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, path := range slices.Sorted(maps.Keys(a)) {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: path + ".x"})
		testenv.Must(t, err)
		testenv.Must(t, gcexportdata.Write(member, token.NewFileSet(), a[path]))
	}
	testenv.Must(t, archive.Close())
	return zstd.EncodeTo(nil, file.Bytes())
}

func decode(t *testing.T, file []byte) api {
	t.Helper()
	file, err := zstd.DecodeTo(nil, file)
	testenv.Must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	testenv.Must(t, err)
	a := api{}
	for _, member := range archive.File {
		data, err := fs.ReadFile(archive, member.Name)
		testenv.Must(t, err)
		path := strings.TrimSuffix(member.Name, ".x")
		a[path], err = gcexportdata.Read(bytes.NewReader(data), token.NewFileSet(), api{}, path)
		testenv.Must(t, err)
	}
	return a
}

// only imports one package.
type only struct{ *types.Package }

func (o only) Import(string) (*types.Package, error) { return o.Package, nil }

func compile(t *testing.T, path, source string, imported *types.Package) *types.Package {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, 0)
	testenv.Must(t, err)
	p, err := (&types.Config{Importer: only{imported}}).Check(path, files, []*ast.File{file}, nil)
	testenv.Must(t, err)
	return p
}
