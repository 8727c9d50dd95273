package world

import (
	"strconv"
	"sync"

	"github.com/zeebo/xxh3"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
)

// Text refers to a string in the library, by its hash. Zero is the empty string.
type Text uint64

// Target makes a field of this type a reference that files write as the string itself.
func (Text) Target() string { return "text" }

func textOf(s string) Text {
	if s == "" {
		return 0
	}
	return Text(xxh3.HashString(s))
}

// Prefab refers to a prefab in the library, by the hash of its name.
type Prefab uint64

// Target makes a field of this type a reference that files write as a prefab's name or path.
func (Prefab) Target() string { return "prefab" }

// Library is the large data that all frames of one level share, and refer to by hash:
// strings, prefabs, models and navmeshes.
// Once the level has loaded, only strings and navmeshes are added, and nothing changes.
type Library struct {
	game        *Game
	configs     []config       // in the order of their entities
	configIndex map[string]int // by lower-case name
	settings    ecs.Entity
	systems     ecs.Entity
	navmesh     ecs.Entity
	scenery     scenery
	prefabs     map[Prefab]*ecs.World
	prefabNames []string
	clipNames   []string
	models      map[ModelID]*Model
	forms       forms
	avatarNames [MaxPlayers]Text

	textLock sync.RWMutex // an edit may add a string while another goroutine reads
	texts    map[Text]string
}

// NewLibrary returns an empty library for one level of a game.
func NewLibrary(game *Game) *Library {
	l := &Library{
		game: game, configIndex: map[string]int{}, prefabs: map[Prefab]*ecs.World{},
		models: map[ModelID]*Model{}, texts: map[Text]string{}, scenery: scenery{baked: map[Navmesh]bake{}},
		forms: forms{all: map[formKey]*form{}, sources: map[*Triangles]*formSource{}},
	}
	for player := range l.avatarNames {
		l.avatarNames[player] = l.Intern("player" + strconv.Itoa(player))
	}
	return l
}

// Game returns the rules that the level was loaded with.
func (l *Library) Game() *Game { return l.game }

// AvatarName returns the name of a player's avatar.
func (l *Library) AvatarName(player int) Text { return l.avatarNames[player] }

// Intern adds a string.
func (l *Library) Intern(s string) Text {
	l.textLock.Lock()
	defer l.textLock.Unlock()
	text := textOf(s)
	l.texts[text] = s
	return text
}

// String returns a string that was added.
func (l *Library) String(text Text) string {
	l.textLock.RLock()
	defer l.textLock.RUnlock()
	return l.texts[text]
}

// AddPrefab adds a prefab that can be spawned in play. The template's first entity is its root.
func (l *Library) AddPrefab(name string, template *ecs.World) Prefab {
	prefab := Prefab(l.Intern(name))
	l.prefabs[prefab], l.prefabNames = template, append(l.prefabNames, name)
	return prefab
}

// PrefabNames returns the names of the prefabs that can be spawned. Do not change the slice.
func (l *Library) PrefabNames() []string { return l.prefabNames }

// Template returns the entities that a prefab is spawned from, and its root among them. Do not change them.
func (l *Library) Template(prefab Prefab) (*ecs.World, ecs.Entity) {
	template := l.prefabs[prefab]
	for root := range template.All() {
		return template, root
	}
	return template, 0
}

func (l *Library) findPrefab(name string) (Prefab, error) {
	index, err := jsontree.Match("prefab", name, l.prefabNames)
	if err != nil {
		return 0, err
	}
	return Prefab(textOf(l.prefabNames[index])), nil
}
