// Package panels draws the level editor with ImGui, and forwards what is clicked to a workspace, which decides.
// Its caller draws the world. It imports neither inspect nor netplay.
package panels
