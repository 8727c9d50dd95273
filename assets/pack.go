package assets

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"tumbledown/sim/level"
)

// PackExtension ends the name of a packed level. [Open] knows one by its contents, whatever its name.
const PackExtension = ".tumble"

const (
	packFormat   = 1
	maxPackBytes = 1 << 30 // unpacked
	packedLevel  = "level.json"
	packedList   = "pack.json"
)

// packList says where in the archive each file is, as a level may name one by a path that no archive may hold.
type packList struct {
	Format int               `json:"format"`
	Files  map[string]string `json:"files"`
}

// Pack returns a zip archive of the level and every file that has been read for it, so load it first.
func (l *Level) Pack() ([]byte, error) {
	list, members, size := packList{packFormat, map[string]string{}}, map[string][]byte{packedLevel: l.Text}, len(l.Text)
	for i, name := range slices.Sorted(maps.Keys(l.files)) {
		list.Files[name] = fmt.Sprintf("files/%d-%s", i, path.Base(name))
		members[list.Files[name]], size = l.files[name], size+len(l.files[name])
	}
	members[packedList], _ = json.MarshalIndent(list, "", "  ") // Strings cannot fail.
	if size+len(members[packedList]) > maxPackBytes {
		return nil, fmt.Errorf("%s: its files are past a pack's limit of %d MiB", l.Name, maxPackBytes>>20)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		member, err := archive.Create(name)
		if err == nil {
			_, err = member.Write(members[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// IsPack reports whether a file begins as a packed level does.
func IsPack(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() { // A pipe can be read only once.
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, 4)
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == "PK\x03\x04"
}

func openPack(name string) (*Level, error) {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, fmt.Errorf("%s: this packed level is damaged or cut short (%w)", name, err)
	}
	defer archive.Close()
	l, err := unpack(name, &packReader{archive, maxPackBytes})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return l, nil
}

func unpack(name string, r *packReader) (*Level, error) {
	var list packList
	data, err := r.read(packedList, level.MaxBytes)
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if list.Format > packFormat {
		return nil, fmt.Errorf("this pack is in format %d, and this build reads up to format %d: get a newer Tumbledown", list.Format, packFormat)
	}
	text, textErr := r.read(packedLevel, level.MaxBytes)
	if err = cmp.Or(err, textErr); err != nil {
		return nil, fmt.Errorf("this archive is not a whole packed level: %w", err)
	}
	l := FromText(name, text)
	for _, file := range slices.Sorted(maps.Keys(list.Files)) {
		if l.files[file], err = r.read(list.Files[file], maxModelBytes); err != nil {
			return nil, err
		}
	}
	fetch := l.fetch
	l.fetch = func(file string) ([]byte, error) { // A stranger's level reads nothing from this machine.
		if !strings.HasPrefix(file, builtInFolder) {
			return nil, errors.New("this file is not in the pack")
		}
		return fetch(file)
	}
	return l, nil
}

// packReader refuses what is too large by its header. Package zip holds each member to that.
type packReader struct {
	archive fs.FS
	left    int64
}

func (r *packReader) read(name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(r.archive, name)
	if err != nil {
		return nil, err
	}
	if info.Size() < 0 || info.Size() > limit {
		return nil, fmt.Errorf("%s is past the limit of %d MiB", name, limit>>20)
	}
	if r.left -= info.Size(); r.left < 0 {
		return nil, fmt.Errorf("its files are past a pack's limit of %d MiB", maxPackBytes>>20)
	}
	data, err := fs.ReadFile(r.archive, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// OwnFiles is [Level.Files] without the built-in prefabs.
func (l *Level) OwnFiles() map[string][]byte {
	own := maps.Clone(l.files)
	maps.DeleteFunc(own, func(name string, _ []byte) bool { return strings.HasPrefix(name, builtInFolder) })
	return own
}
