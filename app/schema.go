package app

import (
	"fmt"

	"tumbledown/assets"
	"tumbledown/sim"
)

type schemaCommand struct{}

func (schemaCommand) Run(c *console) error {
	schema, err := sim.JSONSchema(assets.FromText("", nil), c.extensions...)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.results, "%s\n", schema)
	return err
}
