package safefile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tumbledown/internal/safefile"
)

func TestTextIsTheSameHoweverItWasSaved(t *testing.T) {
	for form, saved := range map[string]string{
		"UTF-8": "é\n}\n", "a BOM and CRLF": "\ufeffé\r\n}\r\n", "CR": "é\r}\r",
		"UTF-16 LE": "\xff\xfe\xe9\x00\r\x00\n\x00}\x00\r\x00\n\x00", "UTF-16 BE": "\xfe\xff\x00\xe9\x00\n\x00}\x00\n",
	} {
		if got := string(safefile.Text([]byte(saved))); got != "é\n}\n" {
			t.Errorf("%s gave %q", form, got)
		}
	}
}

func TestWhatIsNotUTF8IsLeftForTheParserToRefuse(t *testing.T) {
	for _, mark := range []string{"", "\ufeff"} {
		if got := string(safefile.Text([]byte(mark + "caf\xe9"))); got != "caf\xe9" {
			t.Errorf("after %q it gave %q", mark, got)
		}
	}
}

func TestAFileIsReadUpToItsLimit(t *testing.T) {
	const limit = 1 << 20
	folder := t.TempDir()
	sized := func(name string, size int) string {
		if err := os.WriteFile(filepath.Join(folder, name), make([]byte, size), 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(folder, name)
	}
	if data, err := safefile.ReadText(sized("full", limit), limit); err != nil || len(data) != limit {
		t.Errorf("at the limit it gave %d bytes (%v)", len(data), err)
	}
	refused := map[string]string{sized("over", limit+1): "past the limit of 1 MiB", folder: "this is a folder"}
	if runtime.GOOS != "windows" {
		refused["/dev/zero"] = "past the limit of 1 MiB"
	}
	for name, want := range refused {
		if _, err := safefile.ReadText(name, limit); err == nil || !strings.HasPrefix(err.Error(), name+": ") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", name, err, want)
		}
	}
}
