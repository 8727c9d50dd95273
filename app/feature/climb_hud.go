package feature

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var (
	hemp  = color.NRGBA{222, 176, 112, 255}
	alarm = color.NRGBA{255, 140, 120, 255} // a red for small words
	azure = color.NRGBA{150, 210, 255, 255}
)

// roomy is the least width of a picture that has the crag's card and the gauge side by side.
const roomy = 860

func (c *climbing) drawHUD(h *present.HUD) {
	switch c.Phase {
	case climb.Loading:
		c.drawCard(h)
		c.drawGauge(h)
		c.drawNews(h)
		c.promptBrake(h)
		drawOwnCountdown(h)
	case climb.Riding:
		c.drawCard(h)
		c.drawVote(h)
	case climb.Ended:
		c.drawLoss(h)
	}
}

// drawCard tells which crag this is, what the party has, and how long.
func (c *climbing) drawCard(h *present.HUD) {
	const x = 20
	y := float32(20)
	if h.Frame.Settings().Objective != 0 { // The level's own words have the corner.
		y += 64
	}
	if h.Width < roomy { // The gauge would be in the way.
		y += 130
	}
	title, condition := shortened(c.Title), weathers[c.Plan.Condition].name
	width := max(h.Measure(title, 21), h.Measure(c.ordinal(), 12)+h.Measure(condition, 12)+16, 196) + 28
	if c.Phase == climb.Loading {
		h.Faded(0.62).Box(x, y, width, 150, 10, canvas.Ink)
		c.drawTimes(h, x+14, y+94, width-28)
	} else {
		h.Faded(0.62).Box(x, y, width, 92, 10, canvas.Ink)
	}
	h.Text(x+14, y+10, 12, canvas.Gold, c.ordinal())
	h.Text(x+width-14-h.Measure(condition, 12), y+10, 12, azure, condition)
	h.Text(x+14, y+26, 21, canvas.Parchment, title)
	for i := range climb.Ropes {
		drawCoil(h.Canvas, x+25+27*float32(i), y+69, i < c.Ropes)
	}
	gold := strconv.Itoa(c.Gold)
	left := x + width - 14 - h.Measure(gold, 19)
	h.Disc(left-16, y+69, 10, canvas.Gold)
	h.Faded(0.35).Box(left-17.5, y+64, 3, 10, 1.5, canvas.Ink)
	h.Text(left, y+58, 19, canvas.Gold, gold)
}

func (c *climbing) ordinal() string {
	if c.Practice {
		return "PRACTICE"
	}
	return fmt.Sprintf("CRAG %d OF %d", c.Crag, climb.Length)
}

// shortened cuts a crag's title, which a user may have made of any length, to what a card has room for.
func shortened(title string) string {
	const longest = 28
	if letters := []rune(title); len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return title
}

// drawCoil draws a rope about a middle, or the place of one that is spent.
func drawCoil(c canvas.Canvas, x, y float32, whole bool) {
	if !whole {
		c = c.Faded(0.25)
	}
	c.Arc(x, y, 9, 0, 2*geom.Pi, 2.6, hemp)
	c.Arc(x, y, 4.6, 0, 2*geom.Pi, 2.6, hemp)
	c.Line(x, y+9, x+11, y+10, 2.6, hemp)
}

func (c *climbing) drawTimes(h *present.HUD, x, y, width float32) {
	const soon = 30 // s
	row := func(y, size float32, tone color.NRGBA, label, value string) {
		h.Text(x, y, size, tone, label)
		h.Text(x+width-h.Measure(value, size), y, size, tone, value)
	}
	h.Faded(0.25).Box(x, y-5, width, 1, 0, canvas.Parchment)
	if c.CrumbleIn > 0 {
		row(y+3, 16, canvas.Parchment, "Crumbles in", clock(c.CrumbleIn))
	} else {
		row(y+3, 16, canvas.Gold, "Crumbling!", "")
	}
	tone := canvas.Parchment
	if c.TimeLeft < soon || c.TimeLeft < c.CrumbleIn {
		tone = alarm
	} else if c.CrumbleIn == 0 {
		tone = canvas.Gold
	}
	row(y+27, 16, tone, "Lift falls in", clock(c.TimeLeft))
}

// wholeSeconds rounds up, so that a countdown shows 0 only when it is over.
func wholeSeconds(seconds float32) int { return int(-geom.Floor(-seconds)) }

func clock(seconds float32) string {
	whole := wholeSeconds(seconds)
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}

// drawGauge draws the needle: to the left the lift is the heavier, and to the right the bucket.
func (c *climbing) drawGauge(h *present.HUD) {
	const y, radius, sweep, top = 72, 50, geom.Pi / 2, -geom.Pi / 2
	x, enough := h.Width/2, c.Weight > c.Needed
	tone, caption := canvas.Gold, fmt.Sprintf("%d kg short", max(wholeSeconds(c.Needed-c.Weight), 1))
	if enough {
		tone = canvas.Green
		caption = "Heavy enough!"
	}
	if age := h.Since(c.tipped); c.tipped != 0 && age < 1 {
		h.Faded(1-age).Arc(x, y, radius+90*geom.Sqrt(max(age, 0)), 0, 2*geom.Pi, 5, canvas.Green)
	}
	h.Faded(0.62).Box(x-92, 10, 184, 122, 14, canvas.Ink)
	h.Faded(0.45).Arc(x, y, radius, top-sweep, top, 9, canvas.Red)
	h.Faded(0.45).Arc(x, y, radius, top, top+sweep, 9, canvas.Green)
	angle := top + sweep*c.needle
	h.Arc(x, y, radius, top-sweep, max(angle, top-sweep), 9, tone)
	h.Line(x, y-radius-8, x, y-radius+9, 3, canvas.Parchment)
	sin, cos := geom.SinCos(angle)
	h.Line(x, y, x+(radius+2)*cos, y+(radius+2)*sin, 7, canvas.Ink)
	h.Line(x, y, x+radius*cos, y+radius*sin, 3.5, canvas.Parchment)
	h.Disc(x, y, 6, canvas.Parchment)
	h.CenteredText(y+11, 22, tone, caption)
	h.CenteredText(y+38, 13, canvas.Parchment, fmt.Sprintf("%.0f of %.0f kg", c.Weight, c.Needed))
	if ballast := namesOf(h, c.InBucket); ballast != "" && hasCompany(h.Frame) {
		drawPill(h.Canvas, x, y+78, 15, canvas.Gold, "with "+ballast+" in the bucket")
	} else if enough && h.Avatar != 0 && !c.OnLift(h.Frame, h.Avatar) {
		drawPill(h.Canvas, x, y+78, 15, canvas.Green, "All aboard the lift")
	}
	c.drawChange(h, x+150, y, 26)
}

// namesOf lists the players of whom something is true, or is empty.
func namesOf(h *present.HUD, is func(*world.Frame, ecs.Entity) bool) string {
	const most = 3
	var names []string
	for e := range player.Players.All(h.Frame) {
		switch {
		case !player.IsPlayer(h.Frame, e) || !is(h.Frame, e):
		case e == h.Avatar:
			names = append(names, "you")
		default:
			names = append(names, playerName(h.View, e))
		}
	}
	if len(names) > most {
		return fmt.Sprint(len(names), " players")
	}
	return inWords(names)
}

func inWords(list []string) string {
	if last := len(list) - 1; last > 0 {
		return strings.Join(list[:last], ", ") + " and " + list[last]
	}
	return strings.Join(list, "")
}

// drawNews has the banners of the crag's start and of its crumbling, and the warnings that cannot wait.
func (c *climbing) drawNews(h *present.HUD) {
	const seconds, countdown = 4.5, 15
	y := max(h.Height*0.32, 230)
	switch age := c.InPhase - 0.4; {
	case h.Avatar != 0 && isOnShakingSlab(h.View):
		h.Faded(0.8+0.2*figure.Sin(18*h.Time)).CenteredText(y, 38, canvas.Red, "The floor is going!")
	case c.TimeLeft < countdown:
		h.CenteredText(y-60, 56, canvas.Red, strconv.Itoa(wholeSeconds(c.TimeLeft)))
	case age > 0 && age < seconds:
		faded := h.Faded(min(age*6, seconds-age))
		faded.CenteredText(y-62, 20, canvas.Gold, c.ordinal())
		faded.Banner(y-34, age, "", shortened(c.Title))
		if w := &weathers[c.Plan.Condition]; w.name != "" {
			drawPill(faded, h.Width/2, y+50, 18, azure, w.name+": "+w.advice)
		}
	case c.crumbled != 0 && h.Since(c.crumbled) < seconds:
		age = max(h.Since(c.crumbled), 0)
		h.Faded(min(age*6, seconds-age)).Banner(y-34, age, "", "The crag is crumbling!")
	}
}

func (c *climbing) isAboard(f *world.Frame, e ecs.Entity) bool {
	return player.IsPlayer(f, e) && c.Aboard&(1<<player.Players.Get(f, e).Number()) != 0
}

// promptBrake says what a kick from aboard would do, and at whose cost.
func (c *climbing) promptBrake(h *present.HUD) {
	if !h.Aiming() || !c.Tips || !c.isAboard(h.Frame, h.Avatar) {
		return
	}
	y := h.Height * 0.62
	h.DrawKeys(y+2*figure.Sin(6*h.Time), 26, h.Key("kick", "Kick the brake off"))
	if cost := c.costOfLeaving(h); cost != "" {
		drawPill(h.Canvas, h.Width/2, y+60, 18, alarm, cost)
	}
}

// costOfLeaving is empty if everyone is aboard.
func (c *climbing) costOfLeaving(h *present.HUD) string {
	var count int
	names := namesOf(h, func(f *world.Frame, e ecs.Entity) bool {
		if !c.isAboard(f, e) {
			count++
		}
		return !c.isAboard(f, e)
	})
	switch {
	case count == 0:
		return ""
	case count > c.Ropes:
		return "Leaving " + names + " behind ends the climb: too few ropes"
	case count == 1:
		return "Leaving " + names + " behind costs a rope"
	}
	return fmt.Sprintf("Leaving %s behind costs %d ropes", names, count)
}

// liesInBucket reports whether the local player is kept there after a fall, and in nobody's hands.
func liesInBucket(v *present.View) bool {
	_, _, kept := climb.Inmate(v.Frame, v.Avatar)
	return kept && grab.Carrier(v.Frame, v.Avatar) == 0
}

func drawOwnCountdown(h *present.HUD) {
	if !liesInBucket(h.View) {
		if h.Aiming() && climbOf(h.View).InBucket(h.Frame, h.Avatar) {
			h.Prompt("jump", "Climb out")
		}
		return
	}
	advice := "Tap to climb out sooner"
	if hasCompany(h.Frame) {
		advice += ", or shout for a friend"
	}
	left, _, _ := climb.Inmate(h.Frame, h.Avatar)
	total := max(climb.Configs.Main(h.Frame).LimpTime, world.Dt)
	drawRecovery(h, fmt.Sprintf("In the bucket: %d s", wholeSeconds(left)), 1-left/total, advice)
}

func (c *climbing) drawLoss(h *present.HUD) {
	if c.Result == climb.Won {
		return
	}
	message := "The lift has fallen"
	if c.Result == climb.OutOfRope {
		message = "There was no rope for those left behind"
	}
	h.Faded(c.InPhase*6).Banner(h.Height*0.25, c.InPhase, "TUMBLED!", message)
}
