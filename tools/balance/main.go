// Balance has bots play many climbs, and prints how they did:
//
//	go run ./tools/balance -seeds 40 -players 1,2,4
//
// Each climb is the one that `tumbledown sim climb --seed N --bots N` plays.
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/world"
)

// longest is the seconds after which a climb counts as stuck. Six crags cannot take so long.
const longest = 40 * 60

// trial is one climb to play.
type trial struct {
	seed          uint64
	tier, players int
	skill         bot.Skill
}

func main() {
	log.SetFlags(0)
	var t trial
	first, seeds := flag.Uint64("first", 1, "the first seed"), flag.Int("seeds", 40, "how many seeds")
	tiers, parties := flag.String("tiers", "1", "the tiers"), flag.String("players", "1,2,4", "the sizes of party")
	skill := flag.String("skill", "team", "wander, kick or team")
	each := flag.Bool("each", false, "also print each climb")
	flag.Parse()
	if err := t.skill.UnmarshalText([]byte(*skill)); err != nil {
		log.Fatal("-skill: ", err)
	}
	game := assets.NewGame(sim.NewGame())
	fmt.Println("| Tier | Players | Won | Minutes of a win: least, median, most | Gold of a win | Stuck |")
	fmt.Println("|---|---|---|---|---|---|")
	for _, t.tier = range numbers(*tiers) {
		for _, t.players = range numbers(*parties) {
			t.seed = *first
			ends := t.playSeeds(game, *seeds)
			for i := 0; *each && i < len(ends); i++ {
				end := ends[i]
				fmt.Printf("seed %d: %s on crag %d, %s, after %.0f s\n",
					end.Seed, end.Result.Words()[end.Result], end.Crag, end.Title, end.Time)
			}
			fmt.Printf("| %d | %d | %s |\n", t.tier, t.players, summary(ends))
		}
	}
}

func numbers(list string) (all []int) {
	for word := range strings.SplitSeq(list, ",") {
		number, err := strconv.Atoi(word)
		if err != nil {
			log.Fatal(err)
		}
		all = append(all, number)
	}
	return all
}

// playSeeds plays some seeds from the trial's on, one to a core.
func (t trial) playSeeds(game *assets.Game, count int) []climb.Report {
	ends, cores := make([]climb.Report, count), make(chan struct{}, runtime.GOMAXPROCS(0))
	var playing sync.WaitGroup
	for i := range ends {
		next := t
		next.seed += uint64(i)
		cores <- struct{}{}
		playing.Go(func() {
			ends[i] = next.play(game)
			<-cores
		})
	}
	playing.Wait()
	return ends
}

func (t trial) play(game *assets.Game) (status climb.Report) {
	f, err := game.Climb(climb.Save{Seed: t.seed, Tier: t.tier}, "", game.Crags()).Load(t.players)
	if err != nil {
		log.Fatal(err)
	}
	bots := bot.NewCrowd(t.seed, t.skill)
	var input world.Input
	for status.Result == climb.Open && f.Tick < world.Ticks(longest) {
		bots.Fill(f, &input)
		f.Step(&input)
		status, _ = climb.Status(f)
	}
	return status
}

func summary(ends []climb.Report) string {
	var minutes []float32
	var gold, stuck int
	for _, end := range ends {
		switch end.Result {
		case climb.Won:
			minutes = append(minutes, end.Time/60)
			gold += end.Gold
		case climb.Open:
			stuck++
		case climb.LiftFell, climb.OutOfRope:
		}
	}
	won := len(minutes)
	if won == 0 {
		return fmt.Sprintf("0 of %d | | | %d", len(ends), stuck)
	}
	slices.Sort(minutes)
	return fmt.Sprintf("%d of %d | %.1f, %.1f, %.1f | %d | %d",
		won, len(ends), minutes[0], minutes[won/2], minutes[won-1], gold/won, stuck)
}
