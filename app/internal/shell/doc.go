// Package shell is the window's loop. In every drawn frame it hands the input to the screen that has the window (the
// title, a game, the level editor or a replay), and has that draw. Package app is the only one that imports it, and it
// may import every other.
package shell
