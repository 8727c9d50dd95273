// Grapple is the whole game with a grappling hook added. It is a module of its own, and changes no file of the game.
//
//	go run . play gorge
package main

import (
	"embed"

	"tumbledown/app"
	"tumbledown/app/present"
	"tumbledown/sim/world"
)

//go:embed levels prefabs sounds
var content embed.FS

func main() {
	app.Run(app.Extension{
		Systems:    []world.System{system},
		Presenters: present.List{presenter},
		Content:    content,
	})
}
