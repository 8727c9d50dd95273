package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"tumbledown/app/internal/session"
	"tumbledown/internal/crash"
	"tumbledown/netplay"
	"tumbledown/sim/geom"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

type pathCommand struct {
	Level  string `arg:"" default:"dungeon" help:"${level}"`
	From   point  `required:"" placeholder:"X,Y,Z" help:"Where the path starts."`
	To     point  `required:"" placeholder:"X,Y,Z" help:"Where it should end."`
	Script string `placeholder:"FILE" help:"Take input from a script, as sim does."`
	Ticks  int    `placeholder:"N" help:"Answer for the level as it is after so many ticks (default: 0)."`
}

func (p *pathCommand) Validate() error { return (&simCommand{Ticks: p.Ticks}).Validate() }

type point struct{ geom.Vec3 }

// Decode takes the next argument whatever it looks like, since a point may begin with a minus.
func (p *point) Decode(ctx *kong.DecodeContext) error {
	text := strings.ReplaceAll(ctx.Scan.Pop().String(), " ", "")
	if _, err := fmt.Sscanf(text+"\n", "%g,%g,%g\n", &p.X, &p.Y, &p.Z); err != nil {
		return errors.New("write a point as X,Y,Z, such as 1.5,0,-4")
	}
	return world.CheckPosition(p.Vec3)
}

type pathLine struct {
	Reached bool         `json:"reached"`
	Length  float32      `json:"length"`
	Corners [][3]float32 `json:"corners"`
}

func (p *pathCommand) Run(c *console) error {
	level, f, err := c.load(p.Level, 0)
	if err != nil {
		return err
	}
	if err := p.play(c, f); err != nil {
		return err
	}
	if _, err := f.Navmesh(); err != nil {
		return fmt.Errorf("%s: %w", level.Name, err)
	}
	corners, reached := f.Route(p.From.Vec3, p.To.Vec3)
	line := pathLine{Reached: reached, Corners: [][3]float32{}}
	for i, corner := range corners {
		line.Corners = append(line.Corners, [3]float32{corner.X, corner.Y, corner.Z})
		line.Length += corner.Distance(corners[max(i-1, 0)])
	}
	if len(corners) == 0 {
		fmt.Fprintln(c.messages, "The start is off the navmesh.")
	}
	return json.NewEncoder(c.results).Encode(line)
}

// play takes the frame to the tick that is asked about, and prints nothing.
func (p *pathCommand) play(c *console, f *world.Frame) error {
	hooks, err := session.NewHooks(c.game, session.HookOptions{Script: p.Script})
	if err != nil {
		return err
	}
	if err := hooks.Verified(netplay.Tick{Frame: f, Segment: &replay.Segment{}}); err != nil {
		return err
	}
	return crash.Guard(func() error { return (&simCommand{Ticks: p.Ticks}).play(c, f, hooks) })
}
