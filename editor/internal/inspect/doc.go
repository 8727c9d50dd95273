// Package inspect is the live inspector's panels. What they do is in packages playback, history, overlay and tuning.
// It may import those, the other parts of the editor but for leveledit, netplay, gfx, sim and ImGui.
package inspect
