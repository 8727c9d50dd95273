// Package gfx draws a scene of meshes, lights, particles and lines with OpenGL 4.1 core, and knows nothing of the game.
//
// A [Store] puts meshes and textures on the GPU, a [Scene] places them, and a [Renderer] draws that.
// A frame is the shadow maps, one high-range pass of instanced meshes, sky and particles, ambient
// occlusion and bloom at reduced size, and tone mapping onto the default framebuffer. [Quality] says
// how much of that is done. Every call must come from the thread that holds the context. All but
// Quality needs cgo. The package imports no other part of the project.
package gfx
