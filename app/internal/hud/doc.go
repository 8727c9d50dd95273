// Package hud draws what the player reads over the game: crosshair, objective, messages, nameplates and hints.
// It only reads frames and events, and draws with ImGui's draw lists, not its widgets. It imports sim, view and sound.
package hud
