package world

import (
	"slices"
	"strconv"
	"sync"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/ecs"
	"tumbledown/sim/humanoid"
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

// Library is the large data that all frames of one level share, and refer to by hash:
// strings, prefabs and models. It also keeps the latest navmeshes, to spare baking.
// Once the level has loaded, things are only added, and none changes.
type Library struct {
	configTable

	game         *Game
	bakes        bakes
	prefabs      map[Prefab]func() (*ecs.World, error)
	bare         *ecs.World // the template of an entity with no prefab
	prefabNames  []string
	clipNames    []string
	skinnedNames []string
	forms        forms
	avatarNames  [MaxPlayers]Text
	stages       []Stage
	stage        int
	title        string

	lock    sync.RWMutex // an edit may add to these while another goroutine reads
	texts   map[Text]string
	models  map[ModelID]*Model
	skinned map[Skinned]*humanoid.Model

	cutLock   sync.Mutex
	fragments map[uint64][]*Fragment // by the hash of their cutting
}

// NewLibrary returns an empty library for one level of a game.
func NewLibrary(game *Game) *Library {
	l := &Library{
		game:    game,
		prefabs: map[Prefab]func() (*ecs.World, error){}, bare: newBareTemplate(game),
		models: map[ModelID]*Model{}, texts: map[Text]string{}, skinned: map[Skinned]*humanoid.Model{},
		fragments: map[uint64][]*Fragment{},
		forms:     forms{all: map[formKey]*form{}, sources: map[*Triangles]*formSource{}},
	}
	l.NameAvatars(func(string) bool { return false })
	return l
}

// NameAvatars names the avatars player0, player1 and so on, while a level loads. An entity of the level that has taken
// such a name hides the avatar, which is then builtin:player1.
func (l *Library) NameAvatars(taken func(name string) bool) {
	for player := range l.avatarNames {
		name := "player" + strconv.Itoa(player)
		for taken(name) {
			name = BuiltIn.Qualify(name)
		}
		l.avatarNames[player] = l.Intern(name)
	}
}

// Game returns the rules that the level was loaded with.
func (l *Library) Game() *Game { return l.game }

// AvatarName returns the name of a player's avatar.
func (l *Library) AvatarName(player int) Text { return l.avatarNames[player] }

// PlayerOf returns the player whose avatar a name is kept for, or −1.
func (l *Library) PlayerOf(name Name) int {
	if name.Node != 0 {
		return -1
	}
	return slices.Index(l.avatarNames[:], name.Instance)
}

// Intern adds a string.
func (l *Library) Intern(s string) Text {
	l.lock.Lock()
	defer l.lock.Unlock()
	text := textOf(s)
	l.texts[text] = s
	return text
}

// InternBytes is [Library.Intern] that allocates only for a string that is new.
func (l *Library) InternBytes(s []byte) Text {
	if text := Text(xxh3.Hash(s)); l.String(text) != "" {
		return text
	}
	return l.Intern(string(s))
}

// String returns a string that was added.
func (l *Library) String(text Text) string {
	l.lock.RLock()
	defer l.lock.RUnlock()
	return l.texts[text]
}
