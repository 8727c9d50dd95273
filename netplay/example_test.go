package netplay_test

import (
	"fmt"
	"log"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay"
	"tumbledown/sim"
)

func Example() {
	game := assets.NewGame(sim.NewGame())
	level, err := netplay.Load(game.FromText("empty.json", []byte(`{}`)))
	if err != nil {
		log.Fatal(err)
	}
	host := netplay.Play(level, netplay.Options{Name: "Ann"})
	if err := host.Host("127.0.0.1:0"); err != nil {
		log.Fatal(err)
	}
	defer host.Close()

	guest := netplay.Join(game, host.Status().Invite, netplay.Options{Name: "Bo"})
	defer guest.Close()
	var picture netplay.Picture
	for picture.Frame == nil && guest.Status().Err == nil { // A window does this for every frame that it draws.
		time.Sleep(time.Second / 60)
		guest.Show(&picture)
	}
	for _, player := range guest.Status().Players {
		fmt.Println(player.Name, player.Number == picture.Player)
	}
	// Output:
	// Ann false
	// Bo true
}
