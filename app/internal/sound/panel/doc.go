// Package panel is where a player sets up sound and voice. It imports sound and ImGui.
package panel
