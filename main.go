// Tumbledown is a game for friends in a physics dungeon.
package main

import "tumbledown/app"

func main() { app.Main() }
