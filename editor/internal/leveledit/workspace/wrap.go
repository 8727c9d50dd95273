package workspace

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// Wrap breaks a label into lines that fit: after a space, "_", "-" or "." where it can, and else between letters.
func Wrap(label string, fits func(line string) bool) (lines []string) {
	for label != "" {
		end, afterWord := 0, 0
		for end < len(label) {
			letter, size := utf8.DecodeRuneInString(label[end:])
			if end > 0 && !fits(label[:end+size]) {
				end = cmp.Or(afterWord, end)
				break
			}
			end += size
			if strings.ContainsRune(" _-.", letter) {
				afterWord = end
			}
		}
		lines = append(lines, label[:end])
		label = label[end:]
	}
	return lines
}
