package assets_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/assets"
)

// The large member holds nothing, so to unpack it would be another error.
func TestAPackIsMeasuredBeforeItIsUnpacked(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"level.json": "{}", "pack.json": `{"files": {"a": "z", "b": "z", "c": "z", "d": "z", "e": "z"}}`,
	} {
		member, _ := archive.Create(name)
		_, _ = member.Write([]byte(text))
	}
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "z", UncompressedSize64: 250 << 20})
	_ = archive.Close()
	file := filepath.Join(t.TempDir(), "bomb.tumble")
	if err := os.WriteFile(file, data.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := assets.Open(file); err == nil || !strings.Contains(err.Error(), "past a pack's limit of 1024 MiB") {
		t.Errorf("it gave %v", err)
	}
}
