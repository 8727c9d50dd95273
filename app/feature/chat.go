package feature

import (
	"slices"
	"strconv"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/sim/world"
)

// chatPresenter shows what players type. That is ink on parchment, which the game's own lines in the feed never are.
var chatPresenter = present.Presenter{Marks: drawBubbles, Chat: drawChatFeed}

const chatSize, chatLeading, chatWidth = 16, 20, 340

// drawBubbles puts each player's last line over their nameplate.
func drawBubbles(h *present.HUD) {
	const farthest, overName, widest = 35, 42, 280
	var drawn [world.MaxPlayers]bool
	for _, line := range slices.Backward(h.Chat) {
		e := h.Frame.Avatar(line.Player)
		if e == 0 || drawn[line.Player] || line.Left <= 0 || e == h.Avatar && !h.AvatarDown {
			continue
		}
		drawn[line.Player] = true
		at, shown := overheadOnScreen(h, e)
		if !shown {
			continue
		}
		c := h.Faded(min(2*line.Left, (farthest-overhead(h.View, e).Distance(h.Camera.Position))/5))
		lines, width := c.Wrap(line.Text, chatSize, widest)
		height := chatLeading*float32(len(lines)) + 12
		top := max(at.Y-overName-height, 8)
		c.Faded(0.35).Box(at.X-width/2-12, top+3, width+24, height, 12, canvas.Ink)
		c.Box(at.X-width/2-12, top, width+24, height, 12, canvas.Parchment)
		c.Triangle(canvas.Point{X: at.X - 7, Y: top + height - 1}, canvas.Point{X: at.X + 7, Y: top + height - 1},
			canvas.Point{X: at.X, Y: top + height + 9}, canvas.Parchment)
		for i, text := range lines {
			c.Text(at.X-c.Measure(text, chatSize)/2, top+7+chatLeading*float32(i), chatSize, canvas.Ink, text)
		}
	}
}

// drawChatFeed goes on from the game's own lines. If the picture is too short for all, the oldest give way.
func drawChatFeed(h *present.HUD) {
	first := len(h.Chat)
	for room := h.Height*0.75 - h.FeedEnd; first > 0; first-- {
		lines, _ := h.Wrap(h.Chat[first-1].Text, chatSize, chatWidth)
		room -= chatLeading*float32(len(lines)) + 12
		if room < 0 && first < len(h.Chat) {
			break
		}
	}
	y := h.FeedEnd
	for _, line := range h.Chat[first:] {
		opacity := min(2*line.Left, 1)
		if line.Recalled {
			opacity = 1
		}
		y += opacity * drawChatLine(h.Faded(opacity), y, &line)
	}
}

// drawChatLine returns the height that it takes. The speaker stands on a tag of their own, with their colour and their
// number, which tell apart two who have one name.
func drawChatLine(c canvas.Canvas, y float32, line *present.ChatLine) float32 {
	const badge = 28
	tag := badge + c.Measure(line.Name, chatSize) + 10
	lines, width := c.Wrap(line.Text, chatSize, chatWidth)
	height := chatLeading*float32(len(lines)) + 8
	x := c.Width - 20 - width - 20 - tag
	c.Faded(0.92).Box(x, y, tag+width+20, height, 14, canvas.Parchment)
	c.Box(x, y, tag, badge, 14, canvas.Ink)
	drawBadge(c, x, y, line.Player)
	c.Text(x+badge, y+5, chatSize, canvas.Parchment, line.Name)
	for i, text := range lines {
		c.Text(x+tag+8, y+5+chatLeading*float32(i), chatSize, canvas.Ink, text)
	}
	return height + 4
}

// drawBadge draws a player's number on their colour, or an eye for a spectator.
func drawBadge(c canvas.Canvas, x, y float32, speaker int) {
	if speaker >= world.MaxPlayers {
		c.Box(x+4, y+8, 20, 12, 6, canvas.Parchment)
		c.Disc(x+14, y+14, 4.5, canvas.Ink)
		return
	}
	worn, number := playerColor(speaker), strconv.Itoa(speaker+1)
	c.Disc(x+14, y+14, 10, playerTone(speaker))
	tone := canvas.Ink
	if worn[0]+2*worn[1] < 1.3 {
		tone = canvas.Parchment
	}
	c.Text(x+14-c.Measure(number, 14)/2, y+6.5, 14, tone, number)
}
