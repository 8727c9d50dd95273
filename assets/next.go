package assets

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// NextLevel reads a level that this one leads to. That and its files become this one's, by their paths from this one's
// folder, so they go wherever it does.
func (l *Level) NextLevel(name, file, namedIn string) (level.Next, error) {
	next := level.Next{Key: file}
	if builtIn := l.Game.levels.find(name); builtIn != "" {
		file = builtIn
		next.Key = strings.ToLower(name)
	}
	next.Name = l.show(file)
	file, text, err := l.readLevel(file, namedIn)
	if errors.Is(err, fs.ErrNotExist) {
		return next, fmt.Errorf("there is no level %s (the built-in levels are %s)",
			next.Name, strings.Join(l.Game.Levels(), ", "))
	} else if err != nil {
		return next, problem.In(next.Name).Wrap(err)
	}
	l.files[file] = text
	next.Text = safefile.Text(text)
	next.Origin = l.Game.originOfLevel(level.File{Text: next.Text})
	if folder := path.Dir(file); folder != "." {
		next.Folder = folder
	}
	return next, nil
}

// readLevel returns a level's text, and the name to keep that by. A pack becomes a folder of its files.
func (l *Level) readLevel(file, namedIn string) (kept string, text []byte, err error) {
	unpacked := path.Join(file, packedLevel)
	if text, known := l.files[unpacked]; known {
		return unpacked, text, nil
	}
	text, err = l.read(request{name: file, from: namedIn, kind: levelKind, shown: l.show(file)})
	if err != nil || !bytes.HasPrefix(text, []byte(packMagic)) {
		return file, text, err
	}
	archive, err := zip.NewReader(bytes.NewReader(text), int64(len(text)))
	if err != nil {
		return "", nil, fmt.Errorf("this packed level is damaged or cut short (%w)", err)
	}
	pack, err := l.Game.unpack(file, archive)
	if err != nil {
		return "", nil, err
	}
	for name, data := range pack.files {
		if !isEmbedded(name) {
			l.adopt(path.Join(file, name), data, l.private[file])
		}
	}
	l.adopt(unpacked, pack.Text, l.private[file])
	return unpacked, pack.Text, nil
}

// adopt takes a file of a pack, unless one of that name has been read. It is as private as the pack.
func (l *Level) adopt(name string, data []byte, doubt error) {
	if _, known := l.files[name]; known {
		return
	}
	l.files[name] = data
	if doubt != nil {
		l.private[name] = doubt
	}
}
