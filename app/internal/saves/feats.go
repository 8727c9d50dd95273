package saves

import (
	"fmt"

	"tumbledown/sim/feature/hat"
)

// Feat is what a win must be to earn a hat. What is zero is not asked for.
type Feat struct {
	Wins     int // in all, with this one
	Tier     int
	Gold     int
	LastRope bool
}

var feats = map[string]Feat{
	"pail": {Wins: 1}, "chef": {Wins: 2}, "topper": {Gold: 300}, "tricorn": {Tier: 2},
	"horns": {Tier: 3}, "jester": {LastRope: true}, "wizard": {Tier: 4}, "crown": {Tier: 5},
}

// FeatFor returns what earns a hat. One with no feat of its own takes as many wins as its number.
func FeatFor(kind hat.Kind) Feat {
	if feat, found := feats[kind.Style().Name]; found {
		return feat
	}
	return Feat{Wins: int(kind)}
}

func (f Feat) doneBy(p *Progress, win Score) bool {
	return p.AllWins() >= f.Wins && win.Tier >= f.Tier && win.Gold >= f.Gold && (!f.LastRope || win.Ropes == 0)
}

// String tells a player what to do.
func (f Feat) String() string {
	switch {
	case f.Tier > 0:
		return fmt.Sprint("Win at tier ", f.Tier)
	case f.Gold > 0:
		return fmt.Sprintf("Win with %d gold", f.Gold)
	case f.LastRope:
		return "Win with no rope left"
	case f.Wins > 1:
		return fmt.Sprintf("Win %d climbs", f.Wins)
	}
	return "Win a climb"
}
