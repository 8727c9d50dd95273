// Package panel is the ImGui side that the inspector and the level editor share: reading the input, painting a
// sketch, docking, toasts, text boxes, lists and tables. It imports ImGui, the project's look, gfx, toast and viewport.
package panel
