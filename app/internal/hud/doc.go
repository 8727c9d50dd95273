// Package hud draws what the player reads over the game: the crosshair, the objective, the feed, hints, the
// microphone, and whatever the presenters add. It draws with ImGui's draw lists, not its widgets.
// It imports present, sound and sim, but no feature.
package hud
