// Package panel is what the windows of the inspector and the level editor share: docking, passing notes,
// text boxes, lists and tables. It imports ImGui and the project's look, and knows nothing of the game.
package panel
