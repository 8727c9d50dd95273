package assets

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/internal/model"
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
	soundKind  = &kind{"sound", []string{".wav"}}
)

// A request is for a file that a level or a model names. Its paths are from the level's folder.
type request struct {
	name   string
	from   string // the folder of the file that names it
	kind   *kind
	length int // that a buffer is declared to have
}

// readFromDisk is the one place where a level's files are read. Whatever it gives may go to strangers, in a pack,
// a hosted game or a replay, and the level may be a stranger's too. So it gives only what belongs to a kit.
func (l *Level) readFromDisk(r request) ([]byte, error) {
	if level.IsNetworkPath(r.name) {
		return nil, level.ErrNetworkPath
	}
	f := finder{volume: filepath.VolumeName(realPath(l.folder))}
	file, err := f.find(l.pathOf(r.name))
	if err != nil {
		return nil, err
	}
	ending := strings.ToLower(filepath.Ext(file))
	if r.kind.endings != nil && !slices.Contains(r.kind.endings, ending) {
		return nil, refusal(fmt.Sprintf("%q is not named as a %s is", filepath.Base(file), r.kind.name),
			"give it the ending "+r.kind.endings[0])
	}
	// These have been opened before. The level may be a link into another folder, as in a Kubernetes volume.
	namer, _ := f.find(l.pathOf(r.from))
	folder, _ := f.find(l.folder)
	own, _ := f.find(l.path)
	if err := findPersonalFolders().admit(file, r.kind, namer, folder, filepath.Dir(own)); err != nil {
		return nil, err
	}
	l.tried[r.name] = nil
	return readPlainFile(file, r)
}

func readPlainFile(file string, r request) ([]byte, error) {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.New("this is a pipe or a device, not a file")
	}
	data, err := safefile.Read(file, model.MaxBytes)
	// A buffer's contents could be anything, so its length is all that shows that its model's author has had it.
	const padding = "\x00 "
	if r.kind == bufferKind && len(bytes.TrimRight(data, padding)) > r.length {
		cause := fmt.Sprintf("the file is longer than its byteLength of %d", r.length)
		return nil, refusal(cause, "export the model again")
	}
	return data, err
}

func refusal(cause, remedy string) error {
	return fmt.Errorf("%s, so it may be private, and a level's files go to everyone who gets the level. "+
		"If it does belong to the level, %s", cause, remedy)
}
