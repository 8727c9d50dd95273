package workspace

import (
	"maps"
	"path"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/search"
)

// Category is a group of things that can be placed.
type Category struct {
	Name  string
	Items []leveledit.Item
}

// catalog caches the categories, as making them reads folders.
type catalog struct {
	categories []Category
	files      *assets.Level
	version    document.Version
	kitChanges int
}

var (
	gamePrefabs = strings.Fields(`spawn enemy ogre imp ram stilt_knight glutton
		dummy key lock door goal crate barrel light_bulb jump_pad blade platform
		rope_bridge wrecking_ball`)
	wiredPrefabs = strings.Fields("plate zone lever portcullis lift conveyor catapult cracked_wall dispenser sign " +
		"checkpoint")
	cragPrefabs = strings.Fields(`crag_lift bucket_place den stash find gold_cage windmill wide_bridge hoist orrery
		snow_chute statue anvil plank portable_pad ball_and_chain snowball`)
	notPlaced = strings.Fields(`character player kcc_player ragdoll player_ragdoll enemy_ragdoll
		ogre_ragdoll imp_ragdoll stilt_knight_ragdoll bucket`)
)

// Catalog returns what can be placed and matches a query, without the categories that have nothing.
func (w *Workspace) Catalog(query string) (found []Category) {
	c := &w.catalog
	if c.files != w.Level.Files || c.kitChanges != w.Level.KitChanges() ||
		c.version != w.Level.Version() && !w.Level.Dragging() {
		*c = catalog{w.categories(), w.Level.Files, w.Level.Version(), w.Level.KitChanges()}
	}
	for _, category := range c.categories {
		category.Items = slices.DeleteFunc(slices.Clone(category.Items), func(item leveledit.Item) bool {
			return !search.Matches(item.Name+" "+item.Prefab, query)
		})
		if len(category.Items) > 0 {
			found = append(found, category)
		}
	}
	return found
}

func (w *Workspace) categories() []Category {
	var slabs, kit, course []string
	for _, name := range w.Level.Files.BuiltIn() {
		switch first, _, _ := strings.Cut(name, "_"); {
		case slices.Contains(gamePrefabs, name) || slices.Contains(wiredPrefabs, name) ||
			slices.Contains(cragPrefabs, name) || slices.Contains(notPlaced, name):
		case first == "slab":
			slabs = append(slabs, name)
		case first == "sign" || first == "slope" || first == "steps" || strings.HasSuffix(name, "_zone"):
			course = append(course, name)
		default:
			kit = append(kit, name)
		}
	}
	return append(byFolder(w.Level.OwnPrefabs()), []Category{
		{"Game", append(itemsOf(gamePrefabs), leveledit.Basics...)},
		{"Puzzles", append(itemsOf(wiredPrefabs), leveledit.Logics...)},
		{"Crags", itemsOf(slices.Concat(cragPrefabs, slabs))},
		{"Kit", itemsOf(kit)},
		{"Course", itemsOf(course)},
	}...)
}

// byFolder returns a category for each folder of some models. Those beside the level come first.
func byFolder(models []string) []Category {
	folders := map[string][]string{}
	for _, model := range models {
		folder := path.Dir(strings.ReplaceAll(model, `\`, "/"))
		folders[folder] = append(folders[folder], model)
	}
	categories := []Category{{"Your own", itemsOf(folders["."])}}
	delete(folders, ".")
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		categories = append(categories, Category{strings.TrimLeft(folder, "./"), itemsOf(folders[folder])})
	}
	return categories
}

func itemsOf(prefabs []string) (items []leveledit.Item) {
	for _, prefab := range prefabs {
		items = append(items, leveledit.PrefabItem(prefab))
	}
	return items
}
