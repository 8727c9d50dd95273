package gltf

import (
	"cmp"
	"fmt"
	"strings"

	"tumbledown/internal/jsontree"
)

// explain says which part of a document is wrong, as in nodes[2].mesh, and how.
func explain(fault jsontree.Fault) error {
	path := ""
	for _, step := range fault.Steps {
		if step.Index < 0 {
			path += "." + step.Key
		} else {
			path += fmt.Sprintf("[%d]", step.Index)
		}
	}
	path = cmp.Or(strings.TrimPrefix(path, "."), "the file")
	return fmt.Errorf("%s: %w", path, jsontree.Explain(fault.Err))
}
