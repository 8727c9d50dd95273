package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func folderOf(t *testing.T, files fstest.MapFS) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestAPackageHasTheNoticesOfItsFolderAndThoseAbove(t *testing.T) {
	m := module{
		"m", "v1", folderOf(t, fstest.MapFS{
			"NOTICE": {}, "a/b/License.txt": {}, "a/license.go": {}, "unlinked/LICENSE": {},
		}),
	}
	found, err := m.notices("m/a/b")
	var titles []string
	for _, n := range found {
		titles = append(titles, n.title)
	}
	if want := []string{"m v1: a/b/License.txt", "m v1: NOTICE"}; err != nil || !slices.Equal(titles, want) {
		t.Errorf("got %q (%v), want %q", titles, err, want)
	}
}

func TestAMissingLicenceIsAnError(t *testing.T) {
	folder := folderOf(t, fstest.MapFS{"code.h": {Data: []byte("code\r\n/* Granted\r\nto all\r\n*/")}})
	if found, err := (module{"m", "v1", folder}).notices("m"); err == nil {
		t.Errorf("a module with no licence gave %v", found)
	}
	for _, c := range []struct{ from, until, want string }{
		{"Granted", "*/", "Granted\nto all"}, {"Denied", "*/", ""}, {"Granted", "END", ""},
	} {
		text, err := notice{file: filepath.Join(folder, "code.h"), from: c.from, until: c.until}.text()
		if text != c.want || (err != nil) != (c.want == "") {
			t.Errorf("from %q until %q gave %q (%v), want %q", c.from, c.until, text, err, c.want)
		}
	}
}
