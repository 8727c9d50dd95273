// Package editor is the tools that the game's window shows: a [Timeline] of a game or a replay, the Inspector
// that looks into it and tunes it, and the LevelEditor that builds levels.
// The last two need cgo, and an ImGui context with docking on.
//
// A game that is extended through app.Main gets all three for its own components, and need not import this package.
// It may import netplay, gfx, assets, sim and ImGui, and never app: its caller draws the world.
package editor
