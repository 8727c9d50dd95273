// Package gltest gives tests an OpenGL context, in a window that is never shown.
// It needs cgo, and imports gfx and testenv.
package gltest
