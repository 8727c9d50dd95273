package world

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/internal/jsontree"
)

// Clip refers to a recording, by the hash of its name: a built-in one's, or a WAV file's path from the level's folder.
type Clip uint64

// Target makes a field of this type a reference that files write as a sound's name or path.
func (Clip) Target() string { return "sound" }

// AddClip adds a recording that components can name.
func (l *Library) AddClip(name string) Clip {
	clip := Clip(l.Intern(name))
	l.clipNames = append(l.clipNames, name)
	return clip
}

// ClipNames returns the names of the recordings. Do not change the slice.
func (l *Library) ClipNames() []string { return l.clipNames }

func (l *Library) findClip(name string) (Clip, error) {
	index, err := jsontree.Match("sound", name, l.clipNames)
	if err != nil {
		return 0, err
	}
	return Clip(textOf(l.clipNames[index])), nil
}

// Sound gives an entity recordings of its own. Only the view reads it.
type Sound struct {
	Impact Clip    `help:"Played when it hits something, in place of its material's sound."`
	Loop   Clip    `help:"Played all the time."`
	Volume float32 `default:"1" valid:"0 to 4" range:"0 to 2" help:"Multiplies the level of both."`
	Pitch  float32 `default:"1" valid:"0.25 to 4" range:"0.5 to 2" help:"Multiplies their speed."`
	Range  float32 `default:"20" valid:"0.1 to 10000" range:"1 to 60" unit:"m" help:"How far the loop is heard."`
}

// Sounds is the component for a [Sound].
var Sounds = ecs.NewComponent[Sound]("sound", "Gives it sounds of its own: built-in ones by name, or WAV files by path.")
