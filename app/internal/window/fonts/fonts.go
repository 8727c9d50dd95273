// Package fonts finds the system's fonts that have some letters. It imports only xdg and go-text.
// The reader in x/image refuses fonts whose tables are not aligned, such as WenQuanYi's.
package fonts

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"tumbledown/app/internal/window/xdg"
)

// Face is one font of a file.
type Face struct {
	File  []byte
	Index int
}

// Find returns up to so many fonts that together have as many of the letters as they can.
// It reads the disk, and for a letter that none has, a little of every font.
func Find(letters []rune, most int) (faces []Face) {
	letters = slices.Clone(letters)
	for _, path := range files() {
		if len(letters) == 0 || len(faces) == most {
			break
		}
		if face, rest := try(path, letters); len(rest) < len(letters) {
			faces = append(faces, face)
			letters = rest
		}
	}
	return faces
}

// try returns the first font of a file that has any of the letters, and the letters that it lacks.
func try(path string, letters []rune) (Face, []rune) {
	file, err := os.Open(path)
	if err != nil {
		return Face{}, letters
	}
	defer file.Close()
	collection, _ := opentype.NewLoaders(file) // A broken file has no fonts.
	for i, f := range collection {
		has := outlinedLetters(f)
		rest := slices.DeleteFunc(slices.Clone(letters), has)
		if len(rest) == len(letters) {
			continue
		}
		if data, err := os.ReadFile(path); err == nil {
			return Face{data, i}, rest
		}
	}
	return Face{}, letters
}

// outlinedLetters returns a test for the letters that ImGui can draw from a font: not in colour, as bitmaps or in CFF2.
func outlinedLetters(f *opentype.Loader) func(letter rune) bool {
	has := func(table string) bool { return f.HasTable(opentype.MustNewTag(table)) }
	parsed, _, _ := tables.ParseCmap(table(f, "cmap"))
	cmap, _, err := font.ProcessCmap(parsed, tables.FPNone)
	usable := err == nil && (has("glyf") || has("CFF ")) && !has("COLR") && !has("sbix")
	return func(letter rune) bool {
		if !usable {
			return false
		}
		glyph, found := cmap.Lookup(letter)
		return found && glyph != 0
	}
}

// table is empty if the font lacks it.
func table(f *opentype.Loader, name string) []byte {
	data, _ := f.RawTable(opentype.MustNewTag(name))
	return data
}

// Height returns a font's height from its ascent to its descent, in ems. Without metrics, that is 1.
func (f Face) Height() float32 {
	collection, err := opentype.NewLoaders(bytes.NewReader(f.File))
	if err != nil {
		return 1
	}
	head, _, _ := tables.ParseHead(table(collection[f.Index], "head"))
	hhea, _, _ := tables.ParseHhea(table(collection[f.Index], "hhea"))
	return max((float32(hhea.Ascender)-float32(hhea.Descender))/float32(head.Upem()), 1)
}

// liked is how the names of each system's plain fonts for Chinese, Japanese and Korean begin. They are tried first.
var liked = []string{
	"notosanscjk-medium", "notosanscjk-regular", "notosanscjk", "sourcehansans", "wqy-", "droidsansfallback",
	"msyh.", "yugothm", "msjh.", "malgun.",
	"hiragino sans gb", "applesdgothicneo", "arial unicode",
}

func files() (paths []string) {
	for _, folder := range folders() {
		_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, _ error) error { // It need not exist.
			if slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path))) {
				paths = append(paths, filepath.Join(folder, path))
			}
			return nil
		})
	}
	rank := func(path string) uint { // −1 comes last.
		name := strings.ToLower(filepath.Base(path))
		return uint(slices.IndexFunc(liked, func(start string) bool { return strings.HasPrefix(name, start) }))
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return paths
}

func folders() []string {
	home, _ := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		return []string{os.Getenv("SystemRoot") + `\Fonts`, os.Getenv("LocalAppData") + `\Microsoft\Windows\Fonts`}
	case "darwin":
		return []string{"/System/Library/Fonts", "/Library/Fonts", home + "/Library/Fonts"}
	}
	all := []string{home + "/.fonts"}
	for _, folder := range xdg.DataFolders() {
		all = append(all, filepath.Join(folder, "fonts"))
	}
	return all
}
