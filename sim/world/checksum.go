package world

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/ecs"
)

// Checksum returns a hash of the state, which is the same on every machine. It counts only what the level uses, so it
// is also the same in a build with more systems, configs or components. [Game.Fingerprint] tells builds apart.
func (f *Frame) Checksum() uint64 {
	state := f.appendConfigs(f.AppendMatch(f.scratch.state[:0]))
	f.scratch.state = f.Physics.AppendState(f.entities.AppendState(state))
	return xxh3.Hash(f.scratch.state)
}

// appendConfigs appends the configs that are not as they are built in, and the systems that are off.
func (f *Frame) appendConfigs(b []byte) []byte {
	for i := range f.library.configs {
		c := &f.library.configs[i]
		if c.entity == f.library.systems {
			continue
		}
		with := f.configs.AppendComponent(b, c.entity, c.kind)
		if c.usual != nil && bytes.Equal(with[len(b):], c.usual) {
			b = with[:len(b)]
		} else {
			b = binary.LittleEndian.AppendUint64(with, c.id)
		}
	}
	switches := f.switches()
	for index, id := range f.library.game.switchIDs {
		if !switches.On(index) {
			b = binary.LittleEndian.AppendUint64(b, id)
		}
	}
	return b
}

// Fingerprint returns a hash of the game's systems, actions, schema and built-in configs.
// Two games can read each other's snapshots, and compare checksums, if theirs are equal.
func (g *Game) Fingerprint() uint64 {
	var layout []byte
	for _, system := range g.systems {
		layout = fmt.Appendln(layout, system.Name)
	}
	for _, a := range g.actions {
		layout = fmt.Appendln(layout, a.Name, a.Button, a.Axis, a.Negative)
	}
	for _, kinds := range [...][]ecs.Kind{g.components, g.configKinds} {
		for _, kind := range kinds {
			layout = ecs.AppendLayout(layout, kind)
		}
	}
	configs := ecs.NewWorld(g.configKinds)
	for _, preset := range g.presets {
		layout = fmt.Appendln(layout, preset.Name)
		_ = preset.merge(configs, configs.Create(), hashedNames{}) // With a wrong one, no level loads.
	}
	return xxh3.Hash(configs.AppendState(layout))
}

// hashedNames takes any name, with no level to look it up in.
type hashedNames struct{}

func (hashedNames) Name(string, uint64) string          { return "" }
func (hashedNames) Find(_, name string) (uint64, error) { return uint64(textOf(name)), nil }
