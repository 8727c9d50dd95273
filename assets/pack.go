package assets

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"tumbledown/assets/gltf"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// PackExtension ends the name of a packed level. [Open] knows one by its contents, whatever its name.
const PackExtension = ".tumble"

const (
	packMagic    = "PK\x03\x04"
	packFormat   = 1
	maxPackBytes = 1 << 30 // unpacked
	packedLevel  = "level.json"
	packedList   = "pack.json"
)

var errPackTooLarge = fmt.Errorf("its files are past a pack's limit of %d MiB", maxPackBytes>>20)

// packList says where in the archive each file is, as a level may name one by a path that no archive may hold.
type packList struct {
	Format int               `json:"format"`
	Files  map[string]string `json:"files"`
}

// Pack returns a zip archive of the level and every file that has been read for it, so load it first.
func (l *Level) Pack() ([]byte, error) {
	if err := l.Shareable(); err != nil {
		return nil, err
	}
	list := packList{packFormat, map[string]string{}}
	members := map[string][]byte{packedLevel: l.Text}
	size := len(l.Text)
	for i, name := range slices.Sorted(maps.Keys(l.files)) {
		list.Files[name] = fmt.Sprintf("files/%d-%s", i, path.Base(name))
		members[list.Files[name]] = l.files[name]
		size += len(l.files[name])
	}
	members[packedList], _ = json.MarshalIndent(list, "", "  ") // Strings cannot fail.
	if size+len(members[packedList]) > maxPackBytes {
		return nil, problem.In(l.Name).Wrap(errPackTooLarge)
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
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && safefile.HasAt(0, packMagic)(name) // A pipe can be read only once.
}

func (g *Game) openPack(name string) (*Level, error) {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, problem.In(name).Errorf("this packed level is damaged or cut short (%w)", err)
	}
	defer archive.Close()
	l, err := g.unpack(name, archive)
	if err != nil {
		return nil, problem.In(name).Wrap(err)
	}
	return l, nil
}

func (list *packList) parse(text []byte) error {
	plain, err := jsontree.Decodable(jsontree.Source{File: packedList, Line: 1, Text: safefile.Text(text)})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(plain, list); err != nil {
		return problem.In(packedList).Wrap(jsontree.Explain(err))
	}
	return nil
}

func (g *Game) unpack(name string, archive fs.FS) (*Level, error) {
	var list packList
	data, err := readMember(archive, packedList, level.MaxBytes)
	if err == nil {
		err = list.parse(data)
	}
	if list.Format > packFormat {
		return nil, fmt.Errorf("this pack is in format %d, and this build reads up to format %d: "+
			"get a newer Tumbledown", list.Format, packFormat)
	}
	text, textErr := readMember(archive, packedLevel, level.MaxBytes)
	if err = cmp.Or(err, textErr); err != nil {
		return nil, fmt.Errorf("this archive is not a whole packed level: %w", err)
	}
	if err := list.checkSize(archive, int64(len(data)+len(text))); err != nil {
		return nil, err
	}
	l := g.FromText(name, safefile.Text(text))
	for _, file := range slices.Sorted(maps.Keys(list.Files)) {
		if l.files[file], err = readMember(archive, list.Files[file], gltf.MaxBytes); err != nil {
			return nil, err
		}
	}
	l.prefabs = g.prefabsWith(l.files)
	// A stranger's level reads nothing from this machine.
	l.fetch = func(request) ([]byte, error) { return nil, errors.New("this file is not in the pack") }
	return l, nil
}

// checkSize adds up the files by their headers, so that a pack past the limits is refused before it is unpacked.
func (list *packList) checkSize(archive fs.FS, total int64) error {
	for _, member := range slices.Sorted(maps.Values(list.Files)) {
		size, err := sizeOf(archive, member, gltf.MaxBytes)
		if err != nil {
			return err
		}
		total += size
		if total > maxPackBytes {
			return errPackTooLarge
		}
	}
	return nil
}

// sizeOf trusts a member's header, since package zip holds the member to it.
func sizeOf(archive fs.FS, name string, limit int64) (int64, error) {
	info, err := fs.Stat(archive, name)
	if err != nil {
		return 0, err
	}
	if info.Size() < 0 || info.Size() > limit {
		return 0, fmt.Errorf("%s is past the limit of %d MiB", name, limit>>20)
	}
	return info.Size(), nil
}

func readMember(archive fs.FS, name string, limit int64) ([]byte, error) {
	if _, err := sizeOf(archive, name, limit); err != nil {
		return nil, err
	}
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}
