// Package walkthrough has only tests: a bot plays the built-in dungeon from its spawn point
// to the monster's fall, through input alone, and recovers from whatever is done to it on the way.
package walkthrough
