//go:build cgo

package shell

import (
	"slices"
	"sync"

	"tumbledown/assets"
	"tumbledown/sim/world"
)

// playtest remembers what is tuned in a game that was started from the editor, which offers to keep that.
// It may be used on any goroutine.
type playtest struct {
	lock   sync.Mutex
	level  *assets.Level // nil if there is no such game
	edited []string      // paths
}

func (p *playtest) begin(level *assets.Level) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.level = level
}

// note takes a verified tick's input, which may be nil.
func (p *playtest) note(input *world.Input) {
	if input == nil {
		return
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	for _, command := range input.Commands {
		if p.level != nil && command.Kind == world.Set && !slices.Contains(p.edited, command.Path) {
			p.edited = append(p.edited, command.Path)
		}
	}
}

func (p *playtest) end() (level *assets.Level, edited []string) {
	p.lock.Lock()
	defer p.lock.Unlock()
	level, edited = p.level, p.edited
	p.level = nil
	p.edited = nil
	return level, edited
}
