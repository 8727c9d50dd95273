package assets

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/assets/gltf"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// A kind is a sort of file that a level can use.
type kind struct {
	name    string
	endings []string // none for an image, which glTF tells by its contents alone
}

var (
	modelKind  = &kind{"model", []string{".gltf", ".glb"}}
	bufferKind = &kind{"buffer", []string{".bin", ".glbin", ".glbuf"}}
	imageKind  = &kind{"image", nil}
	levelKind  = &kind{"level", []string{".json", ".jsonc", PackExtension}}
	soundKind  = &kind{"sound", []string{".wav"}}
)

// A request is for a file that a level or a model names. Its paths are from the level's folder.
type request struct {
	name   string
	from   string // the folder of the file that names it
	kind   *kind
	length int    // that a buffer is declared to have
	shown  string // how a message names it, or the model whose side file it is
	uri    string // by which that model names it
}

// readFromDisk is the one place where a level's files are read. They go to strangers in a pack, a hosted game or a
// replay, and the level may be a stranger's too. So a file that belongs to no kit is noted as private.
func (l *Level) readFromDisk(r request) ([]byte, error) {
	if level.IsNetworkPath(r.name) {
		return nil, level.ErrNetworkPath
	}
	f := finder{volume: filepath.VolumeName(realPath(l.folder))}
	file, err := f.find(l.pathOf(r.name))
	if err != nil {
		return nil, err
	}
	l.tried[r.name] = nil
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.New("this is a pipe or a device, not a file")
	}
	data, err := safefile.Read(file, gltf.MaxBytes)
	if err != nil {
		return nil, err
	}
	// These have been opened before. The level may be a link into another folder, as in a Kubernetes volume.
	namer, _ := f.find(l.pathOf(r.from))
	folder, _ := f.find(l.folder)
	own, _ := f.find(l.path)
	outside := findPersonalFolders().admit(file, r.kind, namer, folder, filepath.Dir(own))
	if doubt := cmp.Or(r.checkName(file), outside, r.checkLength(data)); doubt != nil {
		if r.uri != "" {
			doubt = fmt.Errorf("the uri %q: %w", r.uri, doubt)
		}
		l.private[r.name] = problem.In(r.shown).Wrap(doubt)
	}
	return data, nil
}

func (r request) checkName(file string) error {
	if r.kind.endings == nil || slices.Contains(r.kind.endings, strings.ToLower(filepath.Ext(file))) {
		return nil
	}
	cause := fmt.Sprintf("%q is not named as a %s is", filepath.Base(file), r.kind.name)
	return refusal(cause, "give it the ending "+r.kind.endings[0])
}

// checkLength is for a buffer, whose contents could be anything. Only its length shows that the model's author had it.
func (r request) checkLength(data []byte) error {
	const padding = "\x00 "
	if r.kind == bufferKind && len(bytes.TrimRight(data, padding)) > r.length {
		return refusal(fmt.Sprintf("the file is longer than its byteLength of %d", r.length), "export the model again")
	}
	return nil
}

func refusal(cause, remedy string) error {
	return fmt.Errorf("%s, so it may be private, and the level cannot be packed, hosted or recorded. "+
		"If it does belong to the level, %s", cause, remedy)
}

// Shareable says which of the files that have loaded may be private. A level that has any can only be played here.
func (l *Level) Shareable() error {
	var doubts []error
	for _, name := range slices.Sorted(maps.Keys(l.private)) {
		if _, loaded := l.files[name]; loaded {
			doubts = append(doubts, l.private[name])
		}
	}
	return errors.Join(doubts...)
}
