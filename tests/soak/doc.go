// Package soak has only a test: bots play every built-in level, with rollbacks, while it
// checks after each tick that nothing has leaked or broken.
package soak
