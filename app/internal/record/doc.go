// Package record writes a game's ticks to a replay file, and simulates such a file again. The format is package
// replay's. It may import netplay, assets and sim.
package record
