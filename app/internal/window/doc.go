// Package window is the desktop: a GLFW window with an OpenGL 4.1 context, ImGui on top of
// it, and the keys, mouse and gamepad. All of it must be used from the main goroutine.
// Of the game it imports only controls, ui and the icon.
package window
