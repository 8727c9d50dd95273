// Package menu draws the game's menus, for mouse, keys and gamepad: title, pause, levels, hosting,
// joining and settings. Package lobby does the work that they ask for.
package menu
