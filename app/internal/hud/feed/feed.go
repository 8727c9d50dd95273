// Package feed keeps the messages that the HUD shows. It only reads frames and events, and imports only sim.
package feed

import (
	"fmt"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

// How long things stay on show.
const (
	MessageSeconds = 5
	FeedSeconds    = 6
)

const (
	feedLines  = 5
	mostGossip = 64 // It piles up while a menu hides the HUD.
)

// News is what has happened and is still on show. The game's own goes by its ticks, and the feed by the clock.
type News struct {
	Message                               string
	MessageTick, VictoryTick, RespawnTick world.Tick

	Feed   []Line
	posts  []string      // for the feed
	gossip []world.Event // for it too, once there is a frame to say who is who
}

// Line is one of the feed.
type Line struct {
	Text   string
	Posted float32 // s
}

// Post adds a line to the feed, such as who has joined.
func (n *News) Post(text string) { n.posts = latest(append(n.posts, text), feedLines) }

// Present answers an event.
func (n *News) Present(event world.Event, avatar ecs.Entity) {
	switch event.Kind {
	case world.GameMessage:
		n.Message = event.Text
		n.MessageTick = event.Tick
	case objective.GameOver:
		n.VictoryTick = event.Tick
	case fall.Respawned, attack.Hit:
		n.gossip = latest(append(n.gossip, event), mostGossip)
		if event.Kind == fall.Respawned && event.Entity == avatar {
			n.RespawnTick = event.Tick
		}
	}
}

func latest[T any](all []T, most int) []T { return slices.Delete(all, 0, max(len(all)-most, 0)) }

// Update brings the news up to a frame, and to a time in seconds.
func (n *News) Update(f *world.Frame, names *[world.MaxPlayers]string, now float32) {
	// After a restart or a rewind, what has yet to happen must not come round again.
	if n.MessageTick > f.Tick {
		n.Message = ""
		n.MessageTick = 0
		n.VictoryTick = 0
	}
	if n.RespawnTick > f.Tick {
		n.RespawnTick = 0
	}
	for _, event := range n.gossip {
		if age := f.Tick - event.Tick; age >= 0 && age < world.Ticks(FeedSeconds) && hasCompany(f) {
			n.tell(f, names, event)
		}
	}
	for _, text := range n.posts {
		n.Feed = append(n.Feed, Line{text, now})
	}
	n.gossip = n.gossip[:0]
	n.posts = n.posts[:0]
	n.Feed = latest(slices.DeleteFunc(n.Feed,
		func(l Line) bool { return now < l.Posted || now > l.Posted+FeedSeconds }), feedLines)
}

func (n *News) tell(f *world.Frame, names *[world.MaxPlayers]string, event world.Event) {
	who, whom := NameOf(f, names, event.Entity), NameOf(f, names, event.Other)
	switch {
	case event.Kind == fall.Respawned && who != "":
		n.Post(who + " fell off")
	case whom != "" && who != "":
		n.Post(who + " sent " + whom + " flying")
	case whom != "" && enemy.Enemies.Has(f, event.Entity):
		n.Post("The monster got " + whom)
	}
}

func hasCompany(f *world.Frame) bool {
	players := 0
	for e := range player.Players.All(f) {
		if player.IsPlayer(f, e) {
			players++
		}
	}
	return players > 1
}

var unnamed = func() (names [world.MaxPlayers]string) {
	for i := range names {
		names[i] = fmt.Sprint("Player ", i+1)
	}
	return names
}()

// NameOf returns a player's name, and nothing for anyone else.
func NameOf(f *world.Frame, names *[world.MaxPlayers]string, e ecs.Entity) string {
	if !player.IsPlayer(f, e) {
		return ""
	}
	number := player.Players.Get(f, e).Number()
	if names[number] == "" {
		return unnamed[number]
	}
	return names[number]
}
