// Package playtest has no code. Its tests play the built-in dungeon in the ways that could spoil it.
package playtest
