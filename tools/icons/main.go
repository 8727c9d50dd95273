// Icons writes the game's icon into a folder: as a freedesktop theme under hicolor, and as tumbledown.ico for Windows.
//
//	go run ./tools/icons FOLDER
//
// It imports only assets/icon from the project.
package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"tumbledown/assets/icon"
)

var sizes = [...]int{16, 32, 48, 64, 128, 256}

// icoHeader comes before the pictures in an .ico file.
type icoHeader struct {
	_, Kind, Count uint16
	Entries        [len(sizes)]icoEntry
}

type icoEntry struct {
	Width, Height, _, _ uint8 // 256 is written as 0.
	Planes, Bits        uint16
	Length, Offset      uint32
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: icons FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	header := icoHeader{Kind: 1, Count: uint16(len(sizes))}
	var pictures []byte
	for i, size := range sizes {
		var picture bytes.Buffer
		theme := filepath.Join(folder, "hicolor", fmt.Sprintf("%dx%d", size, size), "apps")
		if err := cmp.Or(png.Encode(&picture, icon.Draw(size)), os.MkdirAll(theme, 0o777)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(theme, "tumbledown.png"), picture.Bytes(), 0o666); err != nil {
			return err
		}
		header.Entries[i] = icoEntry{
			Width: uint8(size), Height: uint8(size), Planes: 1, Bits: 32,
			Length: uint32(picture.Len()), Offset: uint32(binary.Size(header) + len(pictures)),
		}
		pictures = append(pictures, picture.Bytes()...)
	}
	ico, err := binary.Append(nil, binary.LittleEndian, header)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "tumbledown.ico"), append(ico, pictures...), 0o666)
}
