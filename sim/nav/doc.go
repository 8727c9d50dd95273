// Package nav bakes a navigation mesh from solids, bakes it again around those that change, and finds paths on it.
//
// The bake and every query give the same bits on every CPU. A Mesh never changes
// and may be shared; a Query is one goroutine's working memory. The stages, in
// internal/, are voxel, outline, surface and route. The method follows Mikko
// Mononen's Recast and Detour, and docs/internals/navigation.md says where it differs.
//
// Of the project, it imports only sim/geom.
package nav
