package level

import (
	"fmt"
	"path"
	"strings"

	"tumbledown/sim/world"
)

type readClip struct {
	clip world.Clip
	err  error
}

// addBuiltInClips lets an edit in play name any of them.
func (l *loader) addBuiltInClips() {
	for _, name := range l.scenes.BuiltInSounds() {
		l.frame.Library().AddClip(name)
	}
}

// clip finds the recording that a file in folder calls name.
func (l *loader) clip(user world.Origin, name, folder string) (world.Clip, error) {
	if !strings.EqualFold(path.Ext(name), ".wav") {
		known := l.frame.Library().ClipNames()
		index, err := user.Match("sound", name, known)
		if err != nil {
			return 0, fmt.Errorf("%w (a sound of your own is a path that ends in .wav)", err)
		}
		return world.Clip(l.frame.Library().Intern(known[index])), nil
	}
	if err := checkPath(name); err != nil {
		return 0, err
	}
	file := fromLevel(name, folder)
	read, known := l.clips[file]
	if !known {
		read.err = l.scenes.LoadSound(file, folder)
		if read.err == nil {
			read.clip = l.frame.Library().AddClip(file)
		}
		l.clips[file] = read
	}
	return read.clip, read.err
}
