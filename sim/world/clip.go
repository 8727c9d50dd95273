package world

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

func (l *Library) findClip(user Origin, name string) (Clip, error) {
	index, err := user.Match("sound", name, l.clipNames)
	if err != nil {
		return 0, err
	}
	return Clip(textOf(l.clipNames[index])), nil
}
