package nav

import (
	"fmt"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/voxel"
)

// Config is the agent that a mesh is baked for, and the fineness of the bake.
type Config struct {
	Radius     float32 // metres kept from walls and edges
	Height     float32 // metres of headroom needed
	Climb      float32 // the highest step, up or down, in metres
	Slope      float32 // the steepest floor, in degrees
	CellSize   float32 // a voxel's width in metres; about a third of Radius serves well
	CellHeight float32 // a voxel's height in metres; a small one costs little
	Drop       float32 // the highest edge that the agent walks off, in metres
}

const (
	maxRadiusCells = 64
	slack          = 1e-3 // forgives the rounding of a quotient that is meant to be whole
)

// agent checks c, and returns its agent in cells.
func (c Config) agent() (voxel.Agent, error) {
	for _, f := range []struct {
		name, unit       string
		value, low, high float32
	}{
		{"radius", "m", c.Radius, 0, 100},
		{"height", "m", c.Height, 0.01, 100},
		{"climb", "m", c.Climb, 0, 100},
		{"slope", "degrees", c.Slope, 0, 85},
		{"cell size", "m", c.CellSize, 0.01, 10},
		{"cell height", "m", c.CellHeight, 0.001, 10},
		{"drop", "m", c.Drop, 0, 1000},
	} {
		if !(f.value >= f.low && f.value <= f.high) {
			return voxel.Agent{},
				fmt.Errorf("navmesh: %s is %v, and must be from %v to %v %s", f.name, f.value, f.low, f.high, f.unit)
		}
	}
	layersUpTo := func(metres float32) int32 { return geom.Round(geom.Floor(metres/c.CellHeight + slack)) }
	layersFor := func(metres float32) int32 { return -layersUpTo(-metres) }
	sin, cos := geom.SinCos(float32(c.Slope * geom.Degree))
	rise := c.CellSize * sin / cos // of the steepest floor over one cell, which must not count as a step
	agent := voxel.Agent{
		Radius: c.Radius / c.CellSize, Height: layersFor(c.Height), Climb: max(layersUpTo(c.Climb), layersFor(rise)),
		Drop: layersUpTo(c.Drop),
	}
	switch {
	case c.Climb >= c.Height:
		return agent, fmt.Errorf("navmesh: climb is %v m, and must be less than the height of %v m", c.Climb, c.Height)
	case agent.Radius > maxRadiusCells:
		return agent, fmt.Errorf("navmesh: a radius of %v m is more than %d cells of %v m: raise the cell size",
			c.Radius, maxRadiusCells, c.CellSize)
	case agent.Climb >= agent.Height:
		return agent, fmt.Errorf("navmesh: cells of %v by %v m cannot tell a slope of %v degrees from a wall "+
			"%v m high: lower the cell size, the cell height or the slope",
			c.CellSize, c.CellHeight, c.Slope, c.Height)
	}
	return agent, nil
}
