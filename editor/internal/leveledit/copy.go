package leveledit

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// openCopy starts a level from a built-in one, a pack or a model. Until the copy is saved it gets the same name each
// time, so that its autosave is found again. A name under which other work waits is passed over.
func (ed *Editor) openCopy() error {
	source, err := ed.options.Game.Open(ed.options.Level)
	if err != nil {
		return err
	}
	stem := filepath.Join(ed.options.Levels, "my "+document.Stem(ed.options.Level))
	for name := range safefile.Names(stem, ".json") {
		waiting := document.Abandoned(ed.options.Autosaves, name)
		if _, missing := os.Lstat(name); missing != nil {
			text, err := ed.copyOf(source, name)
			if err != nil {
				return err
			}
			ed.File, err = ed.openOrStart(name, text)
			if err != nil || !slices.ContainsFunc(waiting, ed.BeganElsewhere) {
				return err
			}
		}
		if len(waiting) > 0 {
			ed.Messages.Tell("This is a new copy. " +
				"Unsaved work on an earlier one comes back when you edit " + name + ".")
		}
	}
	return nil
}

// copyOf returns the text of a copy that is to have a name. It writes the models and sounds of a pack into a folder
// beside that, but for those that are there already: the author may have changed them.
func (ed *Editor) copyOf(source *assets.Level, name string) ([]byte, error) {
	if level.IsModel(ed.options.Level) {
		model := document.Relative(ed.options.Levels, document.Absolute(".", ed.options.Level))
		return starterText(name, ",\n    {\"prefab\": "+jsontree.Encode(model)+"}"), nil
	}
	files := source.OwnFiles()
	d, err := document.Parse(source.File, nil)
	if err != nil || len(files) == 0 {
		return source.Text, err
	}
	folder, place := placesFor(files, document.Stem(name))
	for file, data := range files {
		if !strings.HasPrefix(place(file), folder+"/") || !filepath.IsLocal(place(file)) {
			return nil, fmt.Errorf("the pack has a file named %q, which cannot be unpacked", file)
		}
		unpacked := filepath.Join(ed.options.Levels, place(file))
		if _, missing := os.Lstat(unpacked); missing == nil {
			continue
		}
		if err := safefile.Write(unpacked, data); err != nil {
			return nil, err
		}
	}
	err = d.Edit("", func(e *document.Edit) error {
		e.Refile(place)
		return nil
	})
	return d.Text(), err
}

// placesFor says where a pack's files go. The folder is named for what is in it, so that it is no other pack's.
// They lie deep enough in it that no path climbs out, and that models still find their textures.
func placesFor(files map[string][]byte, stem string) (folder string, place func(file string) string) {
	contents := xxh3.New()
	climb := 0
	for _, file := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(contents, "%q %x", file, xxh3.Hash(files[file]))
		climb = max(climb, strings.Count(path.Clean(file), "../"))
	}
	folder = fmt.Sprintf("%s files %08x", stem, uint32(contents.Sum64()))
	return folder, func(file string) string {
		return path.Join(folder, strings.Repeat("in/", climb), strings.NewReplacer(":", "", `\`, "/").Replace(file))
	}
}
