// Art writes the built-in prefabs and their textures into the folder that it is given.
//
// Every run writes the same bytes. The program imports only sculpt from the project.
package main

//go:generate go run . ../../assets/prefabs

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: art FOLDER")
	}
	all, err := files()
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range all {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files returns all the art, by file name.
func files() (map[string][]byte, error) {
	all := map[string][]byte{}
	for _, prefab := range slices.Concat(
		characters(), monsters(), props(), furniture(), puzzles(), machines(), hanging(), floors(), walls(),
		columns(), interiors(), dressing(), haunts(), scenery(), trials(), wired(), engines(),
		breakables(), climbKit(), slabs(), wilds(), hamlet(), contraptions(), hats(), rigging(),
	) {
		data, err := prefab.GLB()
		if err != nil {
			return nil, err
		}
		all[prefab.Name+".glb"] = data
	}
	for name, picture := range textures() {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return nil, fmt.Errorf("texture %s: %w", name, err)
		}
		all[name+".png"] = file.Bytes()
	}
	return all, nil
}
