// Package shell is the window's loop. In every drawn frame it gives the hands to a game or a replay, and then
// hands what that shows to the view, the HUD, the sound, the menus and the editor's panels.
package shell
