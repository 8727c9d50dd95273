// Package fonts finds the system's fonts that have some letters. It imports only xdg and x/image.
package fonts

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"tumbledown/app/internal/window/xdg"
)

// Face is one font of a file.
type Face struct {
	File   []byte
	Index  int
	Height float32 // from its ascent to its descent, in ems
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
	collection, err := sfnt.ParseCollectionReaderAt(file)
	for i := 0; err == nil && i < collection.NumFonts(); i++ {
		f, err := collection.Font(i)
		if err != nil {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(letters), func(letter rune) bool { return outlines(f, letter) })
		if len(rest) == len(letters) {
			continue
		}
		if data, err := os.ReadFile(path); err == nil {
			return Face{data, i, Height(f)}, rest
		}
	}
	return Face{}, letters
}

// outlines reports whether a font has a letter as outlines that ImGui can draw: not in colour, as a bitmap or in CFF2.
func outlines(f *sfnt.Font, letter rune) bool {
	glyph, err := f.GlyphIndex(nil, letter)
	if err != nil || glyph == 0 {
		return false
	}
	segments, err := f.LoadGlyph(nil, glyph, fixed.I(16), nil)
	return err == nil && (len(segments) > 0 || unicode.IsSpace(letter))
}

// Height returns a font's height from its ascent to its descent, in ems.
func Height(f *sfnt.Font) float32 {
	em := fixed.Int26_6(f.UnitsPerEm())
	metrics, _ := f.Metrics(nil, em, font.HintingNone) // Without them, it is taken to be one em.
	return max(float32(metrics.Ascent+metrics.Descent)/float32(em), 1)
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
