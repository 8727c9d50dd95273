// Package present is what a feature needs to be seen and heard.
package present

import "tumbledown/editor/debugdraw"

// Presenter is all that a feature draws, plays and shows. Every field may be left out.
type Presenter struct {
	Overlays []debugdraw.Overlay // for the inspector
}

// List is a program's presenters, in the order in which they are called.
type List []Presenter

// Overlays returns those of every presenter.
func (l List) Overlays() (all []debugdraw.Overlay) {
	for _, p := range l {
		all = append(all, p.Overlays...)
	}
	return all
}
