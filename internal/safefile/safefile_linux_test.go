package safefile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"tumbledown/tests/testenv"
)

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestAWriteThatFailsHalfwayLeavesTheOldFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "level.json")
	testenv.Must(t, Write(name, []byte("old")))
	var limit syscall.Rlimit
	testenv.Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	testenv.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Write(name, make([]byte, 2<<20))
	testenv.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	kept, _ := os.ReadFile(name)
	files, _ := os.ReadDir(filepath.Dir(name))
	if err == nil || err.Error() != name+": file too large" || string(kept) != "old" || len(files) != 1 {
		t.Errorf("it gave %v, and left %.10q among %v", err, kept, files)
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	name, link := filepath.Join(t.TempDir(), "real"), filepath.Join(t.TempDir(), "link")
	testenv.Must(t, os.WriteFile(name, nil, 0o600))
	testenv.Must(t, os.Symlink(name, link))
	testenv.Must(t, Write(link, []byte("new")))
	if info, err := os.Stat(name); err != nil || info.Size() != 3 || info.Mode() != 0o600 {
		t.Errorf("the file is %+v (%v)", info, err)
	}
}
