// Package form draws any value by its schema, with units, help, links that can be followed and a mark on what
// differs from its default. It changes nothing itself: each change is handed over as a path and JSON.
// It imports ImGui, sim, panel, property, search and tuning.
package form
