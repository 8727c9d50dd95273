package app

import (
	"fmt"

	"tumbledown/sim"
)

type schemaCommand struct{}

func (schemaCommand) Run(c *console) error {
	schema, err := sim.JSONSchema(c.game.Rules, c.game.FromText("", nil))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.results, "%s\n", schema)
	return err
}
