// Package voice turns a microphone's samples into packets, and packets into a stream for the mixer.
// It knows nothing of the game or the network. It needs cgo, for Opus and speexdsp.
package voice
