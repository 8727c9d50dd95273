// Package form draws any value by its schema, with units, help, links that can be followed and a mark on what
// differs from its default. It changes nothing itself: each change is handed over as a path and JSON.
package form

import "tumbledown/editor/internal/property"

type (
	// Path is where a value is.
	Path = property.Path
	// Edit is a change that the user made.
	Edit = property.Edit
)
