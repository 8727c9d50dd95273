// Package content is a level as it travels: its files by their hashes, compressed, and the cache that keeps them.
// It imports assets, sim and wire.
package content

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"tumbledown/assets"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/level"
	"tumbledown/sim/replay"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// Level is a loaded level. It never changes, so rooms on any goroutines may share it.
type Level struct {
	Assets *assets.Level
	Build  wire.Build

	start *world.Frame // at tick 0, with no players
	files map[string][]byte
	// What only netplay needs is made when it is first asked for.
	listing func() listing
	base    func() []byte // the snapshot of start, against which others are compressed
}

type listing struct {
	entries []wire.Entry
	hash    wire.Hash
	packed  []func() []byte
}

// BuildOf returns the build of this program, playing a game.
func BuildOf(game *assets.Game) wire.Build {
	return wire.Build{Protocol: wire.Protocol, Simulation: world.Version, Schema: game.Rules.Fingerprint()}
}

// Load loads a level of this machine. The files that travel are those that were read for that.
func Load(source *assets.Level) (*Level, error) {
	source, start, err := source.LoadAnonymous(0)
	if err != nil {
		return nil, err
	}
	return newLevel(source, start), nil
}

// LoadVerbatim is [Load] for a level whose files must keep their names, as a frame from elsewhere knows them by those.
func LoadVerbatim(source *assets.Level) (*Level, error) {
	start, err := source.Load(0)
	if err != nil {
		return nil, err
	}
	return newLevel(source, start), nil
}

func newLevel(source *assets.Level, start *world.Frame) *Level {
	l := &Level{Assets: source, Build: BuildOf(source.Game), start: start, files: source.Files()}
	l.listing = sync.OnceValue(l.list)
	l.base = sync.OnceValue(func() []byte { return snapshot.Append(nil, start.Clone()) })
	return l
}

// Assemble loads a level from the contents of its entries. It reads no file.
func Assemble(game *assets.Game, entries []wire.Entry, contents [][]byte) (*Level, error) {
	files := map[string][]byte{}
	for i := 1; i < len(entries); i++ {
		files[entries[i].Name] = contents[i]
	}
	l, err := LoadVerbatim(game.FromFiles(level.File{Name: entries[0].Name, Text: contents[0]}, files))
	if err == nil {
		l.listing()
	}
	return l, err
}

func (l *Level) list() (all listing) {
	add := func(name string, data []byte) {
		all.entries = append(all.entries, wire.Entry{Name: name, Size: len(data), Hash: sha256.Sum256(data)})
		all.packed = append(all.packed, sync.OnceValue(func() []byte { return pack(data, nil) }))
	}
	add(filepath.Base(l.Assets.Name), l.Assets.Text) // The host's folders are nobody's business.
	for _, name := range slices.Sorted(maps.Keys(l.files)) {
		add(name, l.files[name])
	}
	all.hash = HashOf(all.entries)
	return all
}

// HashOf identifies a level by its entries.
func HashOf(entries []wire.Entry) wire.Hash {
	return sha256.Sum256(wire.Encode(&wire.Level{Files: entries}))
}

// Prepare does the slow part of listing the files, and says if the level is past what can travel, or must not.
func (l *Level) Prepare() error {
	if err := cmp.Or(l.Assets.Shareable(), l.Assets.CheckPaths()); err != nil {
		return err
	}
	message := wire.Encode(&wire.Level{Files: l.Entries()})
	if _, err := wire.Decode(message); err != nil || len(message) > wire.MaxToClient/2 {
		return fmt.Errorf("%s is too large to host: the limits are %d files and %d MiB",
			l.Assets.Name, wire.MaxFiles, wire.MaxLevel>>20)
	}
	return nil
}

// Entries lists the level's text and then its files.
func (l *Level) Entries() []wire.Entry { return l.listing().entries }

// Hash identifies the level with all its files.
func (l *Level) Hash() wire.Hash { return l.listing().hash }

// Packed returns an entry's contents, compressed. The first call for each is slow.
func (l *Level) Packed(index int) []byte { return l.listing().packed[index]() }

// Start returns a new frame at tick 0, with no players.
func (l *Level) Start() *world.Frame { return l.start.Clone() }

// Segment returns how a replay begins in this level.
func (l *Level) Segment() *replay.Segment {
	return &replay.Segment{Level: l.Assets.File, Files: l.files}
}

// PackSnapshot compresses a snapshot. Most of a level is as it was at tick 0,
// which the other side has, and takes no room.
func (l *Level) PackSnapshot(snapshot []byte) []byte { return pack(snapshot, l.base()) }

// UnpackSnapshot returns the frame of what [Level.PackSnapshot] gave, or says what is wrong with it.
func (l *Level) UnpackSnapshot(packed []byte) (*world.Frame, error) {
	state, err := unpack(packed, l.base(), wire.MaxSnapshot)
	if err != nil {
		return nil, fmt.Errorf("the snapshot is damaged: %w", err)
	}
	return snapshot.Restore(l.start.Library(), state)
}
