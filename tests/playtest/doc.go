// Package playtest has no code. Its tests play the built-in levels in the ways that could spoil them.
package playtest
