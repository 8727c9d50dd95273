// Package meshes turns models and collider shapes into things that gfx can draw, uploading each once.
// It needs cgo, and imports only gfx, assets/gltf and sim from the project.
package meshes
