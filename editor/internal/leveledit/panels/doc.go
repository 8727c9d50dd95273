// Package panels is the level editor's window: its panels, tools and commands, over a leveledit.Editor.
// It draws with ImGui alone, and hands the frame to its caller, who draws the world.
// It imports neither inspect nor netplay.
package panels
