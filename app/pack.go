package app

import (
	"archive/zip"
	"io/fs"

	"tumbledown/internal/safefile"
)

type packCommand struct {
	Level  string `arg:"" help:"${level}"`
	Output string `short:"o" required:"" placeholder:"FILE" help:"The file to write. The menus list those that end in .tumble."`
}

func (p *packCommand) Run(c *console) error {
	if err := packs.Check(p.Output, p.Level); err != nil {
		return err
	}
	level, _, err := c.load(p.Level, 0)
	if err != nil {
		return err
	}
	packed, err := level.Pack()
	if err != nil {
		return err
	}
	return safefile.Write(p.Output, packed)
}

var packs = safefile.Kind{Name: "a packed level", Is: func(file string) bool {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return false
	}
	defer archive.Close()
	_, err = fs.Stat(archive, "pack.json")
	return err == nil
}}
