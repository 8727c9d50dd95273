//go:build cgo

package window

/*
#include <stdbool.h>
#include <stdlib.h>

extern bool noteMissingLetter(void *, void *, void *, void *, unsigned, void *, void *);

// ImGui's ImFontLoader, whose functions the binding cannot set.
typedef struct {
	const char *name;
	void *init, *shutdown, *sourceInit, *sourceDestroy, *containsGlyph, *bakedInit, *bakedDestroy, *loadGlyph;
	size_t bakedDataSize;
} FontLoader;
*/
import "C"

import (
	"maps"
	"runtime"
	"slices"
	"unicode"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	"tumbledown/app/internal/window/fonts"
)

const (
	fontSize     = 15
	mostFallback = 6 // fonts, since each stays in memory, and a stranger's name may ask for any
)

// missingLetters is those that ImGui has found in none of the game's own fonts since they were last looked at.
var missingLetters = map[rune]bool{}

//nolint:revive // cgo wants each parameter named.
//export noteMissingLetter
func noteMissingLetter(atlas, source, baked, data unsafe.Pointer, letter C.uint, glyph, advance unsafe.Pointer) C.bool {
	missingLetters[rune(letter)] = true
	return false
}

// fallback adds the system's fonts to the game's, once a letter is drawn that needs them.
type fallback struct {
	own    []*imgui.Font
	added  int
	sought map[rune]bool
	found  chan []fonts.Face // nil unless a search is under way
}

var missingLetterLoader = func() *imgui.FontLoader {
	loader := (*C.FontLoader)(C.calloc(1, C.sizeof_FontLoader))
	loader.loadGlyph = C.noteMissingLetter
	return imgui.NewFontLoaderFromC(loader)
}()

func (w *Window) addFonts() {
	w.fallback.sought = map[rune]bool{}
	for _, file := range [][]byte{gomedium.TTF, gobold.TTF} {
		font := addFont(nil, fonts.Face{File: file}, fontSize)
		w.fallback.own = append(w.fallback.own, font)

		// ImGui asks a font's sources for a letter in turn, so this one hears of those that the first lacks.
		config := imgui.NewFontConfig()
		config.SetMergeMode(true)
		config.SetFontLoader(missingLetterLoader)
		imgui.CurrentIO().Fonts().AddFont(config)
		config.Destroy()
	}
	w.Bold = w.fallback.own[1]
}

// addFont has ImGui copy a font, as a new one or as a further source of another.
func addFont(into *imgui.Font, face fonts.Face, size float32) *imgui.Font {
	defer runtime.KeepAlive(face.File)
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	config.SetFontNo(uint32(face.Index))
	if into != nil {
		config.SetMergeMode(true)
		config.SetDstFont(into)
	}
	data := uintptr(unsafe.Pointer(&face.File[0]))
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(data, int32(len(face.File)), size, config, nil)
}

// update is called between ImGui's frames. It waits for nothing.
func (f *fallback) update() {
	select {
	case faces := <-f.found:
		f.add(faces)
	default:
	}
	if f.found != nil || len(missingLetters) == 0 {
		return
	}
	letters := slices.DeleteFunc(slices.Collect(maps.Keys(missingLetters)), func(letter rune) bool {
		return f.sought[letter] || !unicode.IsGraphic(letter) || f.own[0].IsGlyphInFont(imgui.Wchar(letter))
	})
	maps.Copy(f.sought, missingLetters)
	clear(missingLetters)
	if room := mostFallback - f.added; len(letters) > 0 && room > 0 {
		found := make(chan []fonts.Face, 1)
		f.found = found
		go func() { found <- fonts.Find(letters, room) }()
	}
}

func (f *fallback) add(faces []fonts.Face) {
	f.found = nil
	own := fonts.Face{File: gomedium.TTF}
	for _, face := range faces {
		f.added++
		for _, font := range f.own {
			addFont(font, face, fontSize*face.Height()/own.Height()) // so that the two have the same em
			// What ImGui has baked remembers which letters were missing.
			imgui.InternalImFontAtlasFontDiscardBakes(imgui.CurrentIO().Fonts(), font, 0)
		}
	}
}

// AwaitFonts waits for the fonts that the letters drawn so far need. Call it between frames.
func (w *Window) AwaitFonts() {
	f := &w.fallback
	for f.update(); f.found != nil; f.update() {
		f.add(<-f.found)
	}
}
