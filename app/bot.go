package app

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"sync"
	"time"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/record"
	"tumbledown/app/internal/session"
	"tumbledown/internal/userdir"
	"tumbledown/netplay"
	"tumbledown/sim/bot"
	"tumbledown/sim/world"
)

type botCommand struct {
	Level     string          `arg:"" optional:"" help:"With --host, the level to play (default: dungeon)."`
	Join      *netplay.Invite `xor:"online" required:"" placeholder:"INVITE" help:"The game to join."`
	Host      listenAddress   `xor:"online" required:"" placeholder:"HOST:PORT" help:"Have the first client host on this UDP address, as a player does, and print the invite first."`
	Advertise advertised      `placeholder:"HOST:PORT" help:"The address that the invite carries; a name or an IPv6 address will do."`
	Count     int             `default:"1" placeholder:"N" help:"How many clients to run (default: 1)."`
	Seconds   *float64        `placeholder:"S" help:"How long each plays, from its join (default: until Ctrl+C)."`
	Script    string          `placeholder:"FILE" help:"Take input from a script, whose players are these clients, and do not wander."`
	Skill     bot.Skill       `default:"wander" placeholder:"SKILL" help:"${skill}"`
	Name      string          `default:"Bot" help:"What the others see them as."`
	Record    string          `placeholder:"FILE" help:"Save a replay of what the first client verifies."`
	Say       string          `placeholder:"WAV" help:"Have each client speak this file, from its join on."`
	Chat      string          `placeholder:"TEXT" help:"Have each client send this line of chat once it has joined."`
	Hear      string          `placeholder:"WAV" help:"Write the voices that reach the first client, as 48 kHz 16-bit stereo."`
	Lag       time.Duration   `placeholder:"150ms" help:"Add this to the round trip."`
	Jitter    time.Duration   `placeholder:"20ms" help:"Hold each datagram for up to this much longer."`
	Loss      float32         `placeholder:"0.05" help:"Lose this share of the datagrams, each way."`
	Spectate  bool            `help:"Watch, with no avatar and no seat."`
	relayFlag
	seatsFlag
	climbFlags
}

func (b *botCommand) Validate() error {
	const mostClients = 4 * world.MaxPlayers // It is for the room to say that it is full.
	switch {
	case b.Count < 1 || b.Count > mostClients:
		return fmt.Errorf("--count must be from 1 to %d, and a room holds %d players", mostClients, world.MaxPlayers)
	case b.Seconds != nil && !(*b.Seconds >= 0 && *b.Seconds < math.MaxInt32):
		return errors.New("--seconds must be a number from 0")
	case b.Spectate && b.Script != "":
		return errors.New("--spectate takes no --script: a spectator has no input")
	case b.Spectate && b.Join == nil:
		return errors.New("--spectate needs --join: a host has a seat")
	case b.Join == nil && b.Host == "" && b.Level != "":
		return fmt.Errorf("%s needs a flag: --join for an invite, or --host for a level", b.Level)
	case b.Join != nil && b.Level != "":
		return errors.New("--join takes no level: the host chooses that")
	case b.Lag < 0 || b.Jitter < 0:
		return errors.New("--lag and --jitter cannot be negative")
	case !(b.Loss >= 0 && b.Loss <= 1):
		return errors.New("--loss is a share from 0 to 1, such as 0.05")
	}
	return b.check(b.Level)
}

func (b *botCommand) Run(c *console) (err error) {
	clients, err := b.newClients(c)
	if err != nil {
		return err
	}
	var level *netplay.Level
	if b.Join == nil {
		if level, err = b.load(c, cmp.Or(b.Level, levels.Home)); err != nil {
			return err
		}
	}
	release, err := giveVoices(clients, c.presenters, b.Say, b.Hear)
	if err != nil {
		return err
	}
	defer release()
	if b.Record != "" {
		recorder, unopened := record.Options{File: b.Record, Inputs: []string{b.Script}, Failed: c.warn}.Start()
		if unopened != nil {
			return unopened
		}
		defer func() { err = cmp.Or(err, recorder.Close()) }()
		clients[0].options.Stepping = recorder.Stepping
		clients[0].options.Verified = recorder.Add
	}

	// They take their seats one after another, so that their numbers are in their order.
	var running, playing sync.WaitGroup
	playing.Add(1)
	for _, client := range clients {
		game, err := b.enter(c, level, client.options)
		if err != nil { // It is the first.
			return err
		}
		playing.Add(1)
		running.Go(func() {
			defer game.Close()
			client.run(c.ctx, game)
			playing.Done()
			if status := game.Status(); status.Hosting && status.Phase == netplay.Playing {
				playing.Wait() // Or the others would each take over for their last moment.
			}
		})
		if !<-client.seated {
			break
		}
	}
	playing.Done()
	running.Wait()
	for _, client := range clients {
		err = cmp.Or(err, client.err)
		if client.line != nil {
			err = cmp.Or(err, json.NewEncoder(c.results).Encode(client.line))
		}
	}
	return err
}

// enter joins the game. If there is none yet, it hosts one.
func (b *botCommand) enter(c *console, level *netplay.Level, options netplay.Options) (*netplay.Session, error) {
	if b.Join != nil {
		return netplay.Join(c.game, *b.Join, options), nil
	}
	game := netplay.Play(level, options)
	err := game.Host(string(b.Host))
	if err == nil {
		b.Join = new(game.Status().Invite)
		_, err = c.stdout.Write(appendInvite(nil, *b.Join))
	}
	if err != nil {
		game.Close()
		return nil, err
	}
	return game, nil
}

func (b *botCommand) newClients(c *console) ([]*botClient, error) {
	lines, err := session.ReadScript(b.Script, c.game)
	if err != nil {
		return nil, err
	}
	parts, err := lines.Split(b.Count)
	if err != nil {
		return nil, err
	}
	log := slog.New(slog.NewTextHandler(c.messages, nil))
	clients := make([]*botClient, b.Count)
	for i := range clients {
		client := &botClient{playFor: math.MaxInt64, seated: make(chan bool, 1), options: netplay.Options{
			Name: b.Name, Unattended: true, Log: log.With("client", i), Relay: string(b.Relay),
			Advertise: b.Advertise.address, Bot: session.NewBot(), Spectate: b.Spectate, Seats: int(b.Seats),
			Cache: userdir.Cache("levels"), Reports: userdir.Cache("reports"),
			Conditions: netplay.Conditions{Lag: b.Lag, Jitter: b.Jitter, Loss: b.Loss},
		}}
		client.chat = b.Chat
		if b.Count > 1 {
			client.options.Name += fmt.Sprint(" ", i+1)
		}
		if b.Seconds != nil {
			client.playFor = time.Duration(*b.Seconds * float64(time.Second))
		}
		client.options.Pilot = playAs(b.Skill)
		if b.Script != "" {
			client.options.Pilot = follow(&parts[i])
		}
		clients[i] = client
	}
	return clients, nil
}
