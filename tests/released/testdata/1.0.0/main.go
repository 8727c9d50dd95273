package main

import (
	"tumbledown/app"

	"mygame/balloon"
)

func main() { app.Main(balloon.System) }
