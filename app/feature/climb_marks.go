package feature

import (
	"fmt"
	"image/color"
	"strconv"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
)

// stirring is the seconds before a monster climbs out in which the HUD warns of that.
const stirring = 7

func (c *climbing) drawMarks(h *present.HUD) {
	const soon = 45 // s
	if c.Phase != climb.Loading || h.Avatar == 0 {
		return
	}
	if !c.InBucket(h.Frame, h.Avatar) {
		drawWayTo(h, "Bucket", c.bucketMouth(h.View), 0, !c.enough && holds(h.View), canvas.Gold)
	}
	if !c.OnLift(h.Frame, h.Avatar) {
		drawWayTo(h, "Lift", c.Dock.Position, 1, c.enough || c.TimeLeft < soon, canvas.Green)
	}
	for e := range monster.Monsters.All(h.Frame) {
		drawInmate(h, e)
	}
	for e := range player.Players.All(h.Frame) {
		if _, _, kept := climb.Inmate(h.Frame, e); kept && e != h.Avatar {
			if at, shown := h.OnScreen(h.Pose(c.Bucket).Position); shown {
				drawPill(h.Canvas, at.X, at.Y, 16, canvas.Gold, "Pull "+playerName(h.View, e)+" out")
			}
			break
		}
	}
	if at, shown := h.OnScreen(c.bucketMouth(h.View).Add(geom.Up(1))); shown {
		c.drawChange(h, at.X, at.Y, 38)
	}
}

// drawWayTo names a place at the side of the screen while it is out of view, and points at it if it is the next to go
// to.
func drawWayTo(h *present.HUD, name string, place geom.Vec3, row float32, next bool, tone color.NRGBA) {
	const size, near = 15, 6 // m
	over := place.Add(geom.Up(2))
	if h.Faces(over) {
		if at, shown := h.OnScreen(over); shown && next && place.Distance(h.Camera.Position) > near {
			h.PointAt(over, tone)
			drawPill(h.Canvas, at.X, at.Y-42, size, tone, name)
		}
		return
	}
	c, side := h.Canvas, float32(1)
	if !next {
		c = c.Faded(0.75)
		tone = canvas.Parchment
	}
	if h.Camera.Unapply(place).X < 0 {
		side = -1
	}
	tip, y := c.Width/2+side*(c.Width/2-12), c.Height*0.44+36*row
	c.Arrowhead(canvas.Point{X: tip, Y: y}, canvas.Point{X: side}, tone)
	drawPill(c, tip-side*(30+size*0.7+c.Measure(name, size)/2), y, size, tone, name)
}

// drawPill writes on a dark ground, about a middle.
func drawPill(c canvas.Canvas, x, y, size float32, tone color.NRGBA, text string) {
	width := c.Measure(text, size)
	c.Faded(0.8).Box(x-width/2-0.7*size, y-0.85*size, width+1.4*size, 1.7*size, 0.85*size, canvas.Ink)
	c.Text(x-width/2, y-0.55*size, size, tone, text)
}

// drawInmate counts down over a monster in the bucket, and warns from anywhere when it is about to climb out.
func drawInmate(h *present.HUD, e ecs.Entity) {
	const legible = 9 // m
	left, pinned, kept := climb.Inmate(h.Frame, e)
	if !kept {
		return
	}
	over := h.Pose(e).Position.Add(geom.Up(1.7))
	at, shown := h.OnScreen(over)
	near, warns := over.Distance(h.Camera.Position) < legible, left < stirring && !pinned
	switch {
	case warns && shown:
		radius := 17 + 2*figure.Sin(14*h.Time)
		h.Disc(at.X, at.Y, radius, canvas.Red)
		h.Exclamation(at.X, at.Y, 0.62*radius, canvas.Ink)
		h.Arc(at.X, at.Y, 24, -geom.Pi/2, 2*geom.Pi*left/stirring-geom.Pi/2, 4, canvas.Red)
		drawPill(h.Canvas, at.X, at.Y-46, 15, alarm, "Climbing out!")
	case warns:
		h.Bearing(over, canvas.Red)
		drawPill(h.Canvas, h.Width/2, 182, 15, alarm, "Climbing out!")
	case shown && near && pinned:
		drawPill(h.Canvas, at.X, at.Y, 14, canvas.Green, "Pinned")
	case shown && near:
		drawPill(h.Canvas, at.X, at.Y, 14, canvas.Parchment, strconv.Itoa(wholeSeconds(left))+" s")
	}
}

// drawChange floats the last change of the bucket's weight up from a place.
func (c *climbing) drawChange(h *present.HUD, x, y, size float32) {
	const seconds = 2
	age := max(h.Since(c.changed), 0)
	if c.changed == 0 || age > seconds {
		return
	}
	text, tone := fmt.Sprintf("%+.0f kg", c.change), canvas.Gold
	if c.change < 0 {
		tone = canvas.Red
	}
	rise := size * (1 - geom.Exp(-3*age))
	h.Faded(2*(seconds-age)).OutlinedText(x-h.Measure(text, size)/2, y-rise, size, tone, text)
}

var climbHints = []present.Hint{
	{
		Text: "Fill the bucket until it outweighs the lift", Priority: 58,
		Due:   whileLoading(func(c *climbing, _ *present.View) bool { return c.Weight == 0 && c.InPhase > 4 }),
		Doing: whileLoading(func(c *climbing, _ *present.View) bool { return c.change > 0 }),
	},
	{
		Text: "Props will not be enough: the monsters weigh the most", Priority: 45,
		Due: whileLoading(func(c *climbing, _ *present.View) bool { return c.Weight > 0 && c.Weight < c.Needed/2 }),
	},
	{
		Text: "Drop something heavy on a monster to keep it in the bucket", Priority: 72,
		Due: whileLoading(func(_ *climbing, v *present.View) bool {
			for e := range monster.Monsters.All(v.Frame) {
				if _, pinned, kept := climb.Inmate(v.Frame, e); kept && !pinned {
					return true
				}
			}
			return false
		}),
	},
	{
		Text: "Gold scores if it rides up, but the bucket must outweigh it too", Priority: 71,
		Due: whileLoading(func(_ *climbing, v *present.View) bool {
			for e := range climb.Golds.All(v.Frame) {
				if grab.Carrier(v.Frame, e) == v.Avatar || sees(v, e, 4) {
					return true
				}
			}
			return false
		}),
	},
	{
		Text: "Whoever falls off shakes the crag, and costs you time", Priority: 73,
		Due: whileLoading(func(c *climbing, v *present.View) bool {
			for range shakingSlabs(v) {
				return c.CrumbleIn > climb.Warning
			}
			return false
		}),
	},
}

// whileLoading returns a question whose answer is no, except on a crag whose brake is on.
func whileLoading(ask func(*climbing, *present.View) bool) func(*present.View) bool {
	return func(v *present.View) bool {
		c := climbOf(v)
		return c.on && c.Phase == climb.Loading && ask(c, v)
	}
}
