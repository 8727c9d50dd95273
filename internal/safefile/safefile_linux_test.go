package safefile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestAWriteThatFailsHalfwayLeavesTheOldFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "level.json")
	must(t, Write(name, []byte("old")))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Write(name, make([]byte, 2<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	kept, _ := os.ReadFile(name)
	files, _ := os.ReadDir(filepath.Dir(name))
	if err == nil || err.Error() != name+": file too large" || string(kept) != "old" || len(files) != 1 {
		t.Errorf("it gave %v, and left %.10q among %v", err, kept, files)
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	name, link := filepath.Join(t.TempDir(), "real"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(name, nil, 0o600))
	must(t, os.Symlink(name, link))
	must(t, Write(link, []byte("new")))
	if info, err := os.Stat(name); err != nil || info.Size() != 3 || info.Mode() != 0o600 {
		t.Errorf("the file is %+v (%v)", info, err)
	}
}
