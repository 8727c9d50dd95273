package content

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/tests/simtest"
)

func entryOf(data []byte) wire.Entry {
	return wire.Entry{Name: "a file", Size: len(data), Hash: sha256.Sum256(data)}
}

func TestTheCacheForgetsWhatWasUsedLongestAgo(t *testing.T) {
	cache := Cache(filepath.Join(t.TempDir(), "new"))
	var entries []wire.Entry
	for i, text := range []string{"old but used", "old, not used", "the newest"} {
		entries = append(entries, entryOf([]byte(text)))
		when := time.Now().Add(time.Duration(i-5) * time.Hour)
		if cache.Keep(entries[i], []byte(text)) != nil || os.Chtimes(cache.path(entries[i]), when, when) != nil {
			t.Fatal("cannot write")
		}
	}
	notes := filepath.Join(string(cache), "notes.txt")
	if err := os.WriteFile(notes, make([]byte, 100), 0o600); err != nil {
		t.Fatal(err)
	}
	cache.Find(simtest.Tumbledown(), entries[:1])
	cache.trimTo(25)
	contents, missing := cache.Find(simtest.Tumbledown(), entries)
	if _, err := os.Stat(notes); err != nil || !slices.Equal(missing, []int{1}) || string(contents[2]) != "the newest" {
		t.Errorf("it has %q, and of the user's own file: %v", contents, err)
	}
}

func TestAFileThatSwellsPastItsSizeIsRefused(t *testing.T) {
	packed := pack(make([]byte, 2*window), nil)
	if data, err := unpack(packed, nil, 100); err == nil {
		t.Errorf("%d bytes became %d", len(packed), len(data))
	}
}

func TestABuiltInLevelNeedsNoDownload(t *testing.T) {
	source, _ := simtest.Tumbledown().Open("hall")
	level, err := Load(source)
	if err != nil {
		t.Fatal(err)
	}
	if _, missing := Cache("").Find(source.Game, level.Entries()); len(missing) > 0 || len(level.Entries()) < 5 {
		t.Errorf("of %d files it lacks %v", len(level.Entries()), missing)
	}
}
