package saves

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/app/internal/jsonfile"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/hat"
)

// Progress is what a player has earned, and what they take along.
type Progress struct {
	Format     int              `json:"format"`
	Introduced bool             `json:"introduced"` // they have won the dungeon, or begun a climb
	Wins       [climb.Tiers]int `json:"wins"`       // by tier
	Hats       []string         `json:"hats"`
	Hat        string           `json:"hat"` // the one that they wear
	Bot        bool             `json:"bot"` // one comes along on their climbs
	Best       []Score          `json:"best"`
}

// Score is how a climb ended.
type Score struct {
	Tier    int  `json:"tier"`
	Crags   int  `json:"crags"` // that the party got off; all of them for a win
	Gold    int  `json:"gold"`
	Seconds int  `json:"seconds"`
	Ropes   int  `json:"ropes"`
	Players int  `json:"players"`
	Seed    Seed `json:"seed"`
}

// Won reports whether the climb reached the summit.
func (s Score) Won() bool { return s.Crags == climb.Length }

// Gains is what a score has brought.
type Gains struct {
	Best bool // it is the best of its tier
	Tier int  // that it has opened, or 0
	Hats []hat.Kind
}

var progressKind = jsonfile.Kind[Progress]{Format: format, Defaults: newProgress, Check: (*Progress).check}

func newProgress() Progress { return Progress{Format: format, Hats: []string{}, Best: []Score{}} }

func (p *Progress) check() error {
	var problems []error
	for _, wins := range p.Wins {
		problems = append(problems, within(wins, 0, math.MaxInt32))
	}
	for _, s := range p.Best {
		if within(s.Tier, 1, climb.Tiers) != nil {
			problems = append(problems, fmt.Errorf(`a score needs a "tier" from 1 to %d`, climb.Tiers))
		}
		problems = append(problems, within(s.Crags, 0, climb.Length))
	}
	return errors.Join(problems...)
}

// unknownHats warns of names that are no hat's. They stay in the file, as they may be a later version's.
func unknownHats(path, text string) (warnings error) {
	root, _ := jsontree.Skim(jsontree.Source{File: path, Line: 1, Text: []byte(text)}) // Blank, it has none.
	root.EachString(func(at jsontree.Path, name *jsontree.Value) {
		isHat := len(at) > 0 && (strings.EqualFold(at[0], "hats") || strings.EqualFold(at[0], "hat"))
		if isHat && name.Text != "" && hat.Named(strings.ToLower(name.Text)) == hat.None {
			warnings = errors.Join(warnings, name.Errorf("there is no hat %s", jsontree.Quote(name.Text)))
		}
	})
	return warnings
}

// Tiers returns how many are open: up to the one after the highest that has been won.
func (p *Progress) Tiers() int {
	open := 1
	for i, wins := range p.Wins {
		if wins > 0 {
			open = min(i+2, climb.Tiers)
		}
	}
	return open
}

// AllWins returns those of every tier together.
func (p *Progress) AllWins() (all int) {
	for _, wins := range p.Wins {
		all += wins
	}
	return all
}

// BestOf returns a tier's scores, the best first: the furthest, then the richest, then the quickest.
func (p *Progress) BestOf(tier int) []Score {
	best := slices.DeleteFunc(slices.Clone(p.Best), func(s Score) bool { return s.Tier != tier })
	slices.SortStableFunc(best, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Crags, a.Crags), cmp.Compare(b.Gold, a.Gold), cmp.Compare(a.Seconds, b.Seconds))
	})
	return best
}

// Has reports whether a hat has been earned.
func (p *Progress) Has(kind hat.Kind) bool {
	isIt := func(name string) bool { return strings.EqualFold(name, kind.Style().Name) }
	return kind == hat.None || slices.ContainsFunc(p.Hats, isIt)
}

// Worn returns the hat that has been chosen, if it has been earned.
func (p *Progress) Worn() hat.Kind {
	if kind := hat.Named(strings.ToLower(p.Hat)); p.Has(kind) {
		return kind
	}
	return hat.None
}

func (p *Progress) add(score Score) (gains Gains) {
	const keptEach = 5
	if score.Crags == 0 {
		return gains
	}
	known := slices.Contains(p.Best, score)
	p.Best = append(p.Best, score)
	best := p.BestOf(score.Tier)
	gains.Best = !known && best[0] == score
	p.Best = slices.DeleteFunc(p.Best, func(s Score) bool { return s.Tier == score.Tier })
	p.Best = append(p.Best, slices.Compact(best[:min(len(best), keptEach)])...)
	if !score.Won() {
		return gains
	}

	open := p.Tiers()
	p.Wins[score.Tier-1]++
	if p.Tiers() > open {
		gains.Tier = p.Tiers()
	}
	for _, style := range hat.All {
		if kind := hat.Named(style.Name); !p.Has(kind) && FeatFor(kind).doneBy(p, score) {
			p.Hats = append(p.Hats, style.Name)
			gains.Hats = append(gains.Hats, kind)
		}
	}
	if len(gains.Hats) > 0 && len(gains.Hats) == len(p.Hats) { // The first goes on at once.
		p.Hat = p.Hats[0]
	}
	return gains
}

// Record counts a climb that has ended.
func (b *Book) Record(score Score) Gains {
	b.store(func(p *Progress) { p.add(score) })
	return b.Progress.add(score)
}

// Change changes the progress at once, and later the file as it is by then. So change is called twice.
func (b *Book) Change(change func(*Progress)) {
	b.store(change)
	change(&b.Progress)
}

func (b *Book) progressPath() string { return filepath.Join(b.folder, "progress.json") }

// store changes the file. One that is damaged is set aside, and begun again from what this game knows.
func (b *Book) store(change func(*Progress)) {
	const failed = "your wins and hats were not saved: %w"
	path, known := b.progressPath(), encode(b.Progress)
	b.later(func() error {
		text, err := safefile.ReadText(path, jsonfile.MaxBytes)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf(failed, err)
		}
		read, damage := progressKind.Parse(path, text)
		if errors.Is(damage, jsonfile.ErrNewer) {
			return fmt.Errorf(failed, damage)
		}
		if damage != nil {
			aside, err := jsonfile.SetAside(path)
			if err != nil {
				return fmt.Errorf(failed, damage)
			}
			damage = problem.Append(damage, ". It was set aside as %s", filepath.Base(aside))
			read, _ = progressKind.Parse(path, []byte(known))
		}
		before := encode(read.Value)
		change(&read.Value)
		if err := safefile.Write(path, []byte(jsontree.Merge(read.Text, before, encode(read.Value)))); err != nil {
			return errors.Join(damage, fmt.Errorf(failed, err))
		}
		return damage
	})
}
