// Package netplay plays a level with several players over UDP, by rollback. Only inputs travel.
//
// A [Session] is one player's game: alone, hosting, or as a guest. A [Server] has rooms with no player of its own.
// Their methods are safe from any goroutine. docs/internals/netplay.md gives the protocol and its limits.
//
// It imports assets and sim, but no feature, and needs no cgo.
package netplay
