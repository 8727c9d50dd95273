// Package menu draws the game's menus, for mouse, keys and gamepad: title, pause, levels, hosting,
// joining and settings. Package session does the work that they ask for. It may import any of app's packages but shell.
package menu
