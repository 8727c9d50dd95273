// Package load has no code of its own. Its benchmark measures what a room costs a server, over real sockets.
package load
