//go:build cgo

package ui

import "github.com/AllenDang/cimgui-go/imgui"

// LetterKeyAt returns the key that is where a US keyboard has a letter. ImGui names keys by what is written on them,
// and does not know where they are, so a window that does replaces this.
var LetterKeyAt = func(letter imgui.Key) imgui.Key { return letter }
