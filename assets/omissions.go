package assets

import (
	"errors"
	"fmt"

	"tumbledown/assets/gltf"
)

// CheckOmissions says what the level's models have of geometry and physics that is not read. What changes
// how they play is an error, and the rest are warnings.
func (l *Level) CheckOmissions() (warnings []string, err error) {
	var problems []error
	for _, m := range gltf.All(l) {
		for _, o := range m.Omissions {
			if o.Others > 0 {
				o.Place += fmt.Sprintf(" and %d more", o.Others)
			}
			if text := fmt.Sprintf("%s: %s: %s", m.Name, o.Place, o.Cause); o.Grave {
				problems = append(problems, errors.New(text))
			} else {
				warnings = append(warnings, text)
			}
		}
	}
	return warnings, errors.Join(problems...)
}
