package leveledit

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/level"
)

// kits is the models that lie in the level's folder, and in the others that it draws on.
type kits struct {
	added     []string // whole paths of folders
	models    []string
	folder    string        // of the level, when they were listed
	listing   chan []string // nil while none is being made
	sinceList float32       // s
	changes   int
}

// AddKit adds the models in and below a folder to [Editor.OwnPrefabs], and returns how many. They stay where they are.
func (ed *Editor) AddKit(folder string) (int, error) {
	folder = document.Absolute(".", folder)
	count := len(modelsIn(ed.Folder(), []string{folder}))
	if count == 0 {
		return 0, fmt.Errorf("%s: there is no .glb or .gltf model in this folder", folder)
	}
	ed.kits = kits{added: append(ed.kits.added, folder), changes: ed.kits.changes + 1}
	return count, nil
}

// OwnPrefabs returns the models that the level uses or that were imported,
// and all in and below its folder, the folders of those that it uses, and the kits that were added.
func (ed *Editor) OwnPrefabs() []string {
	if ed.kits.folder != ed.Folder() {
		ed.kits.folder = ed.Folder()
		ed.kits.listing = nil
		ed.kits.models = modelsIn(ed.Folder(), ed.kitFolders())
	}
	names := slices.Concat(ed.imported, ed.usedModels(), ed.kits.models)
	slices.Sort(names)
	return slices.Compact(names)
}

// KitChanges counts the times that models have come to or gone from the folders of [Editor.OwnPrefabs].
func (ed *Editor) KitChanges() int { return ed.kits.changes }

// usedModels leaves out those that are missing.
func (ed *Editor) usedModels() []string {
	used := map[string]bool{}
	for _, entry := range ed.Entries() {
		if !used[entry.Prefab] && level.IsModel(entry.Prefab) && !ed.Broken(entry.ID) {
			used[entry.Prefab] = true
		}
	}
	return slices.Sorted(maps.Keys(used))
}

func (ed *Editor) kitFolders() []string {
	folders := append([]string{document.Absolute(".", ed.Folder())}, ed.kits.added...)
	library := ed.Frame().Library() // It knows those that are not placed, such as the avatar.
	for _, model := range slices.Concat(ed.usedModels(), library.PrefabNames(), library.SkinnedNames()) {
		if level.IsModel(model) {
			folders = append(folders, filepath.Dir(ed.absolute(model)))
		}
	}
	return folders
}

// pollKits lists the folders again now and then, in the background.
func (ed *Editor) pollKits(seconds float32) {
	const listEvery = 2 // s
	k := &ed.kits
	select {
	case models := <-k.listing:
		if !slices.Equal(models, k.models) {
			k.changes++
		}
		k.models = models
		k.listing = nil
		k.sinceList = 0
	default:
	}
	k.sinceList += seconds
	if k.listing == nil && k.folder == ed.Folder() && k.sinceList > listEvery {
		from, folders := k.folder, ed.kitFolders()
		listing := make(chan []string, 1)
		k.listing = listing
		go func() { listing <- modelsIn(from, folders) }()
	}
}

// modelsIn returns the models in and below some folders, as paths from a level's folder. A level may lie in a home
// folder, so the nearest folders come first, and it gives up after some hundreds.
func modelsIn(from string, folders []string) (models []string) {
	const mostFolders = 500
	seen := map[string]bool{}
	for ; len(folders) > 0 && len(seen) < mostFolders; folders = folders[1:] {
		folder := folders[0]
		actual, err := filepath.EvalSymlinks(folder)
		if err != nil || seen[actual] {
			continue
		}
		seen[actual] = true
		files, _ := os.ReadDir(folder) // What cannot be read has nothing to offer.
		for _, file := range files {
			switch whole := filepath.Join(folder, file.Name()); {
			case strings.HasPrefix(file.Name(), "."):
			case !file.IsDir() && level.IsModel(whole):
				models = append(models, document.Relative(from, whole))
			case file.IsDir() || file.Type() == os.ModeSymlink:
				folders = append(folders, whole)
			}
		}
	}
	slices.Sort(models)
	return models
}
