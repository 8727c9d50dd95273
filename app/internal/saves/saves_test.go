package saves

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/hat"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var win = Score{Tier: 1, Crags: climb.Length, Gold: 100, Seconds: 1200, Ropes: 2, Players: 1, Seed: 7}

// folderWith takes each file's name and text.
func folderWith(t *testing.T, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		testenv.Must(t, os.WriteFile(filepath.Join(folder, file[0]), []byte(file[1]), 0o666))
	}
	return folder
}

func open(t *testing.T, folder string) (*Book, error) {
	t.Helper()
	b := NewBook(folder, simtest.Tumbledown())
	t.Cleanup(b.Wait)
	return b, b.Read()
}

func (b *Book) text(name string) string {
	b.Wait()
	text, _ := os.ReadFile(filepath.Join(b.folder, name))
	return string(text)
}

func TestFilesLoadAsPeopleSaveThemAndKeepTheirComments(t *testing.T) {
	b, err := open(t, folderWith(t,
		"Climb of ours.JSON", "\ufeff// Friday's\r\n{\"SEED\": 7, \"Crag\": 3.0, \"level\": \"Crag_Yard\",}\r\n",
		"progress.json", `{"Hats": ["Crown"], "hat": "CROWN", /* mine */ "WINS": [0, 1]}`))
	testenv.Must(t, err)
	save := b.Climbs[0].Save
	if save.Seed != 7 || save.Crag != 3 || save.Tier != 1 || save.Level != "crag_yard" ||
		b.Progress.Worn() != hat.Named("crown") || b.Progress.Tiers() != 3 {
		t.Fatalf("it read %+v and %+v", save, b.Progress)
	}
	save.Crag++
	b.Keep(b.Climbs[0], nil, save, nil)
	b.Record(win)
	testenv.Must(t, b.Read())
	if len(b.Climbs) != 1 || b.Climbs[0].Crag != 4 || b.Progress.AllWins() != 2 ||
		!strings.Contains(b.text("Climb of ours.JSON"), "Friday") ||
		!strings.Contains(b.text("progress.json"), "mine") {
		t.Errorf("the files are now %s and %s", b.text("Climb of ours.JSON"), b.text("progress.json"))
	}
}

func TestABadSaveIsNamedWithItsLineAndNeverWrittenOver(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   `:1: this is no saved climb`,
		"{\"seed\": 7,\n\"cra":               `:2: `,
		"{\"seed\": 7,\n\"tier\": 9}":        `:2: "tier": 9 is not from 1 to 5`,
		`{"seed": 7, "crag": null}`:          `:1: this is no saved climb, as it has no "crag"`,
		"{\n\"seed\": -1}":                   `:2: "seed": a seed is a whole number`,
		"{\"seed\": 7,\n\"cargo\": [\"x\"]}": `:2: "cargo": there is no prefab "x"`,
		"{\"seed\": 7,\n\"format\": 2}":      `:2: a later version of the game wrote it`,
	} {
		b, err := open(t, folderWith(t, "climb-7.json", text))
		if err == nil || !strings.Contains(err.Error(), "climb-7.json"+want) || len(b.Climbs) != 0 {
			t.Errorf("%q gives %v, want %q in that", text, err, want)
		}
		slot := &Slot{}
		b.Keep(slot, nil, climb.Save{Seed: 7, Crag: 2}, nil)
		kept := b.text("climb-7 2.json")
		b.Drop(slot)
		if b.text("climb-7.json") != text || kept == "" || b.text("climb-7 2.json") != "" {
			t.Errorf("%q is now %q, beside %q", text, b.text("climb-7.json"), kept)
		}
	}
}

func TestDamagedProgressIsSetAsideAndALaterVersionsIsLeftAlone(t *testing.T) {
	const damaged, later = "{\n\"wins\": \"many\"}", `{"format": 2}`
	b, err := open(t, folderWith(t, "progress.json", damaged))
	if err == nil || !strings.Contains(err.Error(), `progress.json:2: "wins": `) {
		t.Errorf("it says %v", err)
	}
	b.Record(win)
	testenv.Must(t, b.Read())
	if b.text("progress.broken-1.json") != damaged || b.Progress.AllWins() != 1 || b.TakeFault() == nil {
		t.Errorf("the file is now %s", b.text("progress.json"))
	}

	b, err = open(t, folderWith(t, "progress.json", later))
	b.Record(win)
	if err == nil || b.text("progress.json") != later || b.TakeFault() == nil {
		t.Errorf("it says %v, and the file is now %s", err, b.text("progress.json"))
	}
}

func TestAMisspelledHatIsReportedAndKept(t *testing.T) {
	b, err := open(t, folderWith(t, "progress.json", "{\"wins\": [1],\n\"hats\": [\"pale\"]}"))
	b.Record(win)
	if err == nil || !strings.Contains(err.Error(), `progress.json:2: there is no hat "pale"`) ||
		b.Progress.AllWins() != 2 || !strings.Contains(b.text("progress.json"), "pale") {
		t.Errorf("it says %v, and the file is now %s", err, b.text("progress.json"))
	}
}

func TestTwoGamesAtOnceLoseNothing(t *testing.T) {
	folder := folderWith(t, "climb-7.json", `{"seed": 7, "crag": 2}`)
	a, _ := open(t, folder)
	b, _ := open(t, folder)
	for range 3 {
		a.Record(win)
		b.Record(win)
	}
	a.Keep(a.Climbs[0], nil, climb.Save{Seed: 7, Crag: 5}, nil)
	a.Wait()
	behind := b.Climbs[0]
	b.Keep(behind, nil, climb.Save{Seed: 7, Crag: 3}, nil)
	b.Wait()
	testenv.Must(t, a.Read())
	if len(a.Climbs) != 2 || a.Progress.AllWins() != 6 {
		t.Errorf("there are %d climbs and %d wins", len(a.Climbs), a.Progress.AllWins())
	}
	b.Drop(behind)
	testenv.Must(t, b.Read())
	if len(b.Climbs) != 1 || b.Climbs[0].Crag != 5 {
		t.Errorf("one game's loss left %d climbs", len(b.Climbs))
	}
}

func TestWinsOpenTheTiersInTurnAndEveryHatCanBeEarned(t *testing.T) {
	p := newProgress()
	lost := Score{Tier: 1, Crags: 5, Gold: 900}
	if gains := p.add(lost); !gains.Best || p.Tiers() != 1 || len(p.Hats) != 0 {
		t.Errorf("a loss gains %+v", gains)
	}
	for tier := 1; tier <= climb.Tiers; tier++ {
		score := win
		score.Tier = tier
		if gains := p.add(score); !gains.Best || gains.Tier != (tier+1)%(climb.Tiers+1) || len(gains.Hats) == 0 {
			t.Errorf("a win at tier %d gains %+v", tier, gains)
		}
	}
	for gold := 300; gold > 0; gold -= 30 {
		if gains := p.add(Score{Tier: 1, Crags: climb.Length, Gold: gold}); gains.Best != (gold == 300) {
			t.Errorf("a win with %d gold gains %+v", gold, gains)
		}
	}
	if best := p.BestOf(1); len(p.Hats) != len(hat.All) || len(best) != 5 || best[4].Gold != 180 {
		t.Errorf("the hats are %v, and the best scores %+v", p.Hats, best)
	}
}
