package music

import (
	"fmt"
	"slices"
	"strings"
)

const stepsInBar = 6

// A tune is a melody over chords. Pitches are semitones from D.
type tune []bar

type bar struct {
	root, third int // of its chord; the third is from the root
	notes       [stepsInBar]note
}

type note struct {
	pitch int // from the D above the treble's middle line
	steps int // for which it is held; 0 is a rest
}

// tone returns a note of the bar's chord, counted up from its root.
func (b *bar) tone(index int) int { return b.root + 12*(index/3) + [...]int{0, b.third, 7}[index%3] }

// parse reads a tune as score.go writes it. It panics at a mistake.
func parse(text string) (t tune) {
	for written := range strings.SplitSeq(text, "|") {
		words := strings.Fields(written)
		if len(words) != 1+stepsInBar {
			panic(fmt.Sprintf("music: the bar %q is not a chord and six steps", written))
		}
		root, minor := strings.CutSuffix(words[0], "m")
		b := bar{root: (pitchOf(root)+18)%12 - 6, third: 4} // Every root is within half an octave of D.
		if minor {
			b.third = 3
		}
		var held *note
		for step, word := range words[1:] {
			switch word {
			case ".":
			case "-":
				held.steps++
			default:
				held = &b.notes[step]
				*held = note{pitchOf(word[:len(word)-1]) + 12*(int(word[len(word)-1])-'5'), 1}
			}
		}
		t = append(t, b)
	}
	return t
}

func pitchOf(name string) int {
	index := slices.Index([]string{"C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"}, name)
	if index < 0 {
		panic(fmt.Sprintf("music: there is no note %q", name))
	}
	return index - 2
}

func rests(steps int) string { return strings.Repeat(".", steps) }
