// Package levels finds the levels that a player can choose, and opens one to play. It may import assets and sim.
package levels

// Home is the level behind the title, and the one that a command plays unless it is given another.
const Home = "dungeon"
