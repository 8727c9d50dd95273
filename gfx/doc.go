// Package gfx draws a scene of meshes and lights with OpenGL 4.1 core, and knows nothing of the game.
//
// A frame is a sun shadow map, one multisampled high-range pass of instanced meshes and sky, ambient
// occlusion and bloom at reduced size, and tone mapping onto the default framebuffer. Every call must
// come from the thread that holds the context. The package needs cgo, and imports no other part of the
// project.
package gfx
