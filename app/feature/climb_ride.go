package feature

import (
	"cmp"
	"image/color"
	"strings"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// choiceTones are those of the deck's two halves.
var choiceTones = [2]color.NRGBA{{110, 205, 255, 255}, {255, 170, 90, 255}}

// vistas is the crags that are on offer, as they are seen from the lift.
type vistas [2]vista

// vista is the parts of a level's first frame, about the middle of its floor and with its lift toward +Z.
type vista struct {
	plan   climb.Plan
	parts  []present.Part
	radius float32
}

// offers returns how many different crags lie above: two, or the summit alone, or none after practice.
func (c *climbing) offers() int {
	switch {
	case c.Phase != climb.Riding || c.Choices[0].Stage == 0:
		return 0
	case c.Choices[0] == c.Choices[1]:
		return 1
	}
	return 2
}

// vistaPlace returns where the middle of a choice is drawn.
func (c *climbing) vistaPlace(side int) geom.Vec3 {
	const aside, above, ahead = 33, 19, 52 // m
	return c.Dock.Apply(geom.V(aside*figure.Sides[side]*float32(c.offers()-1), above, -ahead))
}

// lookAhead has the crags made ready to draw as the climb begins. Of a large pool, the rest are when they are offered.
func (c *climbing) lookAhead(v *present.View) {
	const atFirst = 16
	stages := v.Frame.Library().Stages()
	for side := range c.offers() {
		v.Upcoming = append(v.Upcoming, stages[c.Choices[side].Stage].Start)
	}
	for _, stage := range stages[:min(len(stages), atFirst)] {
		v.Upcoming = append(v.Upcoming, stage.Start)
	}
}

// drawChoices has the crags above take shape behind a veil of cloud.
func (c *climbing) drawChoices(s *present.Scene) {
	const size, tilt, gathered, built, cleared = 17, 24 * geom.Degree, 0.5, 1.5, 2.6 // m; s
	for side := range c.offers() {
		v, at := &present.State[vistas](s.View, 0)[side], c.vistaPlace(side)
		if v.plan != c.Choices[side] {
			v.build(s.Frame.Library().Stages()[c.Choices[side].Stage].Start, c.Choices[side])
		}
		yaw, _ := geom.YawPitch(at.Sub(c.Dock.Position))
		// It leans toward the lift, as its floor could not be seen from below.
		place := geom.Affine{Linear: geom.Euler(geom.V(tilt, yaw, 0)).Matrix().Scale(size / v.radius), Offset: at}
		for _, part := range v.parts[:int(figure.Ramp(gathered, built, c.InPhase)*float32(len(v.parts)))] {
			part.Place = place.Mul(part.Place)
			s.Parts = append(s.Parts, part)
		}
		veil := figure.Ramp(0, gathered, c.InPhase) * (1 - figure.Ramp(built, cleared, c.InPhase))
		if veil > 0 {
			drawVeil(s, at, size, veil)
		}
	}
}

func (v *vista) build(start *world.Frame, plan climb.Plan) {
	const margin, least, giant = 1.25, 12, 2 // of the floor's radius; m; the size of its monsters
	var lift geom.Pose
	for e := range climb.Crags.All(start) {
		lift = start.Pose(e)
	}
	floor := geom.Box{Min: lift.Position, Max: lift.Position}.Include(lift.Apply(geom.V(0, 0, -least)))
	for e := range climb.Slabs.All(start) {
		floor = floor.Include(start.Pose(e).Position)
	}
	middle := geom.Pose{Position: floor.Center(), Orientation: lift.Orientation}
	middle.Position.Y = lift.Position.Y
	*v = vista{plan: plan, radius: max(floor.Max.Sub(floor.Min).Flat().Length()/2, least)}
	add := func(model *world.Model, place geom.Affine, inland bool) {
		for i := 0; model != nil && i < len(model.Parts); i++ {
			if part := &model.Parts[i]; !inland || part.Node != "root" {
				v.parts = append(v.parts, present.Part{Part: part, Place: place.Mul(part.Transform), NoShadow: true})
			}
		}
	}
	library := start.Library()
	for e, node := range world.Nodes.All(start) {
		if pose := middle.Relative(start.Pose(e)); pose.Position.Flat().Length() < margin*v.radius {
			add(library.Model(node.Model), pose.Affine(), isInland(start, e))
		}
	}
	kind := 0
	for den := range climb.Dens.All(start) {
		if kind < len(plan.Monsters) && plan.Monsters[kind] != 0 {
			facing := geom.AxisAngle(up, geom.Pi).Matrix().Scale(giant)
			add(library.Model(world.Nodes.Get(library.Template(plan.Monsters[kind])).Model),
				geom.Affine{Linear: facing, Offset: middle.Unapply(start.Pose(den).Position)}, false)
		}
		kind++
	}
}

// isInland reports whether an entity is a slab with a level one on each side, which hide the rock under it.
func isInland(f *world.Frame, e ecs.Entity) bool {
	const pitch = 4.01 // m
	if !climb.Slabs.Has(f, e) {
		return false
	}
	around := 0
	for other := range climb.Slabs.All(f) {
		if other != e && f.Pose(other).Position.Distance(f.Pose(e).Position) < pitch {
			around++
		}
	}
	return around >= 4
}

// drawVeil hides a crag behind clouds of some opacity.
func drawVeil(s *present.Scene, at geom.Vec3, radius, opacity float32) {
	const puffs = 16
	random, toward := geom.Random(3), s.Camera.Position.Sub(at).Unit()
	for i := range puffs {
		sin, cos := geom.SinCos(2*geom.Pi*float32(i)/puffs + 0.03*s.Time)
		ring := geom.V(cos, 0, sin).Scale(radius * random.Between(0.4, 0.9))
		puff := particle.Sprite{Radius: radius * random.Between(0.4, 0.55), Color: particle.Cloud[i%2], Hardness: 0.35}
		puff.Position = at.Add(ring).AddScaled(toward, radius).Add(geom.Up(radius * random.Between(-0.5, 0.3)))
		puff.Opacity = opacity
		s.Particles.Add(puff)
	}
}

// drawVote shows each choice on the side of the screen that its half of the deck is on.
func (c *climbing) drawVote(h *present.HUD) {
	heading := "Going up"
	switch c.offers() {
	case 1:
		heading = "Next: " + c.titleOf(h.Frame, 0)
	case 2:
		heading = "Stand on the side of the crag that you choose"
		for side := range c.Choices {
			c.drawChoiceCard(h, side)
		}
	}
	top := float32(120)  // The foot of the picture is the hints'.
	if h.Width < roomy { // The crag's card is there.
		top = 30
	}
	if cost := c.costOfLeaving(h); cost != "" {
		drawPill(h.Canvas, h.Width/2, top+68, 16, alarm, cost)
	}
	drawPill(h.Canvas, h.Width/2, top+10, h.Fit(20, h.Measure(heading, 20)+30), canvas.Parchment, heading)
	h.Bar(top+36, 280, 8, c.InPhase/(c.InPhase+c.TimeLeft), canvas.Gold)
}

func (c *climbing) titleOf(f *world.Frame, side int) string {
	return shortened(f.Library().Stages()[c.Choices[side].Stage].Title())
}

func (c *climbing) drawChoiceCard(h *present.HUD, side int) {
	const height = 128
	f, plan, tone := h.Frame, c.Choices[side], choiceTones[side]
	title, monsters := c.titleOf(f, side), monstersOf(f, plan)
	width := max(h.Measure(title, 24), h.Measure(monsters, 16), 200) + 36
	x, y := max(h.Width*0.27-width/2, 12), h.Height*0.56
	if h.Camera.Orientation.Unrotate(c.vistaPlace(side).Sub(c.vistaPlace(1-side))).X > 0 {
		x = h.Width - x - width
	}
	card := h.Faded(2*c.InPhase - 1)
	if side == c.Choice {
		card.Box(x, y, width, 3, 0, tone)
		card.Box(x, y+height-3, width, 3, 0, tone)
		drawPill(card, x+width/2, y-18, 14, tone, "GOING HERE")
	}
	card.Faded(0.82).Box(x, y+3, width, height-6, 0, canvas.Ink)
	card.Text(x+18, y+13, 24, tone, title)
	card.Text(x+18, y+46, 16, canvas.Parchment, monsters)
	card.Text(x+18, y+68, 16, azure, cmp.Or(weathers[plan.Condition].name, "Fair weather"))
	votes := 0
	for e, p := range player.Players.All(f) {
		if c.isAboard(f, e) && climb.SideOf(f.Pose(c.Lift), f.Center(e)) == side {
			at := x + 27 + float32(votes)*min(24, (width-54)/float32(c.Votes[side]+1))
			card.Disc(at, y+106, 10, canvas.Parchment)
			card.Disc(at, y+106, 8, playerTone(p.Number()))
			votes++
		}
	}
	if votes == 0 {
		card.Faded(0.5).Text(x+18, y+98, 14, canvas.Parchment, "No votes")
	}
}

// monstersOf names a crag's kinds of monster by their prefabs, such as "Ogre and stilt knight".
func monstersOf(f *world.Frame, plan climb.Plan) string {
	var names []string
	for _, prefab := range plan.Monsters {
		if name := f.Library().Stages()[plan.Stage].Start.Library().String(world.Text(prefab)); prefab != 0 {
			name, _, _ = strings.Cut(name[strings.LastIndexAny(name, "/:")+1:], ".")
			names = append(names, shortened(strings.ReplaceAll(name, "_", " ")))
		}
	}
	letters := []rune(cmp.Or(inWords(names), "no monsters"))
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

// cloudCover returns how much of the picture the clouds hide, which the lift rises through from one crag to the next.
func (c *climbing) cloudCover() float32 {
	const whole, gone = 0.1, 0.8 // s from the top
	switch {
	case c.Phase == climb.Riding:
		return 1 - figure.Ramp(whole, gone, c.TimeLeft)
	case c.Result == climb.LiftFell || c.Practice && c.Phase == climb.Loading:
		return 0
	}
	return 1 - figure.Ramp(whole, gone, c.InPhase)
}

func (c *climbing) drawCloudCover(h *present.HUD) {
	const puffs = 11 // A software rasteriser pays for each layer.
	cover, sunk := c.cloudCover(), c.InPhase
	if cover == 0 {
		return
	}
	if c.Phase == climb.Riding {
		sunk = -c.TimeLeft
	}
	h.Faded(cover).Box(0, 0, h.Width, h.Height, 0, color.NRGBA{196, 205, 226, 255})
	random := geom.Random(5)
	for range puffs {
		x, y := h.Width*random.Between(0, 1), h.Height*(random.Between(-0.3, 1.3)+sunk*random.Between(0.7, 1.3))
		for _, radius := range [...]float32{0.29, 0.23, 0.16} {
			h.Faded(0.21*cover).Disc(x, y, h.Height*radius, color.NRGBA{236, 238, 248, 255})
		}
	}
}
