package assets

import (
	"fmt"

	"tumbledown/assets/gltf"
	"tumbledown/internal/problem"
)

// Omissions says what the level's models have of geometry and physics that is not read.
// What does not change how they play is only a warning.
func (l *Level) Omissions() (found []problem.Problem) {
	for _, m := range gltf.All(l) {
		for _, o := range m.Omissions {
			if o.Others > 0 {
				o.Place += fmt.Sprintf(" and %d more", o.Others)
			}
			found = append(found, problem.Problem{
				Place: problem.In(m.Name), Cause: fmt.Errorf("%s: %s", o.Place, o.Cause), Warning: !o.Grave,
			})
		}
	}
	return found
}
