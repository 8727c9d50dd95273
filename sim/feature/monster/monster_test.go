package monster_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var (
	imps      = ecs.NewComponent[struct{}]("imp", "")
	impSystem = world.System{Name: "imp", Components: []ecs.Kind{imps}, Handlers: monster.Handlers(imps)}
	pit       = geom.V(500, -19.9, 0)
)

func TestTheLastMonsterOfAnyKindCompletesTheObjective(t *testing.T) {
	for _, order := range [][2]string{{"enemy", "dummy"}, {"dummy", "enemy"}} {
		g := simtest.Arena(t).CoarseNavmesh().Extend(impSystem).
			Prop("enemy", simtest.At(0, 0)).Prop("dummy", simtest.At(5, 0), `"imp": {}`)
		for fallen, name := range order {
			g.Put(name, pit)
			g.Until(name+" is gone", 1, func() bool { return !g.Exists(name) })
			g.WantEvents("game_over", "", fallen)
		}
	}
}

func TestAMonsterThatLosesItsComponentComesBackFromAFall(t *testing.T) {
	g := simtest.Arena(t).Extend(impSystem).Prop("dummy", simtest.At(0, 0), `"imp": {}`)
	g.Set("dummy.imp", "null")
	g.Put("dummy", pit)
	g.UntilEvent("fall_respawned", "dummy", 1)
}

func TestOnlyTheListOfSystemsImportsTheEnemy(t *testing.T) {
	sim, files := os.DirFS("../.."), token.NewFileSet()
	var importers []string
	err := fs.WalkDir(sim, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || path.Dir(name) == "feature/enemy" {
			return err
		}
		file, err := parser.ParseFile(files, path.Join("../..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			if strings.HasSuffix(imported.Path.Value, `/feature/enemy"`) {
				importers = append(importers, name)
			}
		}
		return nil
	})
	testenv.Must(t, err)
	if len(importers) != 1 || importers[0] != "sim.go" {
		t.Errorf("the enemy is imported by %v", importers)
	}
}
