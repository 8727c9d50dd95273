// Package gpu makes OpenGL's objects: programs, buffers, textures and render targets. It needs cgo, and
// imports no other part of the project.
package gpu
