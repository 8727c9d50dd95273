package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tumbledown/app/bench"
)

type benchCommand struct {
	Scenes []string `arg:"" optional:"" help:"The scenes to run (default: all)."`
	Runs   int      `default:"3" placeholder:"N" help:"Report the best of N runs (default: 3)."`
}

func (b *benchCommand) Validate() error {
	if b.Runs < 1 {
		return errors.New("--runs must be at least 1")
	}
	var names []string
	for _, scene := range bench.Scenes() {
		names = append(names, scene.Name)
	}
	for _, name := range b.Scenes {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown scene %q; the scenes are %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

func (b *benchCommand) Run(c *console) error {
	for _, scene := range bench.Scenes() {
		if len(b.Scenes) > 0 && !slices.Contains(b.Scenes, scene.Name) {
			continue
		}
		result, err := bench.Measure(c.ctx, scene, b.Runs)
		if err != nil {
			return err
		}
		if err := errors.Join(json.NewEncoder(c.results).Encode(result), c.results.Flush()); err != nil {
			return err
		}
	}
	return nil
}
