package level

import (
	"cmp"
	"errors"
	"fmt"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/sim/world"
)

// maxProblems is where loading stops. More would mostly be one mistake over again,
// and each costs a search for the nearest name.
const maxProblems = 50

// problems is all that is wrong with a level, so that its author can mend it in one go.
type problems []error

func (p *problems) add(err error) {
	if err != nil && !p.full() {
		*p = append(*p, err)
	}
}

// full reports whether loading should stop. Past the limit on triangles, to check the rest would be to build them.
func (p problems) full() bool {
	return len(p) >= maxProblems || len(p) > 0 && errors.Is(p[len(p)-1], world.ErrTooManyTriangles)
}

func (p problems) join() error {
	if len(p) >= maxProblems {
		return errors.Join(errors.Join(p...), fmt.Errorf("stopped after %d problems", maxProblems))
	}
	return errors.Join(p...)
}

func inEntity(err error, name string) error {
	return problem.OfEntity(err, name)
}

// errorAt places an error at a value, or failing that at the instance's entry in the level, or in its prefab's file.
func (in *instance) errorAt(v *jsontree.Value, err error) error {
	place := cmp.Or(v, in.entry).Place()
	if place.File == "" && (in.entry == nil || IsModel(in.prefab.file)) {
		place = problem.In(in.prefab.file)
	}
	return place.Wrap(err)
}
