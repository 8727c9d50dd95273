// Foley writes the built-in sounds into the folder that it is given. They are made as a foley
// artist would: from struck things that ring, rushing air, rubbing, and a throat.
//
// Every run writes the same bytes. The program imports only assets/wav from the project.
package main

//go:generate go run . ../../assets/sounds

import (
	"log"
	"maps"
	"os"
	"path/filepath"

	"tumbledown/assets/wav"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: foley FOLDER")
	}
	for name, data := range files() {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files returns all the sounds, by file name.
func files() map[string][]byte {
	all := map[string]track{}
	for _, group := range []map[string]track{
		impacts(), bodies(), throats(), mechanisms(), tunes(), machines(), crashes(), instruments(), climbing(),
		ogreSounds(), impSounds(), ramSounds(), knightSounds(), gluttonSounds(), efforts(),
	} {
		for name, t := range group {
			all[name] = t.ended()
		}
	}
	maps.Copy(all, loops())
	made := map[string][]byte{}
	for name, t := range all {
		samples := make([]float32, len(t))
		for i, sample := range t.peak(0.89) {
			samples[i] = float32(sample)
		}
		made[name+".wav"] = wav.AppendSamples(wav.Header(rate, 1, uint32(2*len(t))), samples)
	}
	return made
}
