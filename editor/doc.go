// Package editor is the tools that the game's window shows: a [Timeline] of a game or a replay, the Inspector
// that looks into it and tunes it, and the LevelEditor that builds levels.
// The last two need cgo, and an ImGui context with docking on.
//
// A game that is extended through app.Run gets all three for its own components, and need not import this package.
// It may import netplay, gfx, assets, sim and ImGui, and never app or a feature: its caller draws the world,
// and hands it what the features draw, as package debugdraw has that.
package editor
