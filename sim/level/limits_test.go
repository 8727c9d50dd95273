package level_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/level"
)

// many returns count pieces of text with commas between them.
func many(count int, piece func(i int) string) string {
	pieces := make([]string, count)
	for i := range pieces {
		pieces[i] = piece(i)
	}
	return strings.Join(pieces, ",\n")
}

func same(text string) func(int) string { return func(int) string { return text } }

// tops returns a model of so many top nodes.
func tops(count int, node string) string {
	return gltf(strings.ReplaceAll(many(count, func(i int) string { return fmt.Sprint(i) }), "\n", ""),
		many(count, same(node)))
}

// chain returns a model of so many entities, each below the one before.
func chain(count int) string {
	return gltf("0",
		many(count-1, func(i int) string {
			return fmt.Sprintf(`{"children": [%d], "extras": {"components": {}}}`,
				i+1)
		}), `{"extras": {"components": {}}}`)
}

func TestALevelLoadsAtALimitAndIsRefusedPastIt(t *testing.T) {
	const instance = `{"prefab": "p.gltf"}`
	nested := func(depth int) string {
		return entities(`{"editor": ` + strings.Repeat("[", depth-3) + strings.Repeat("]", depth-3) + `}`)
	}
	for _, c := range []struct{ level, model, want string }{
		{entities(many(100_000, same(`{}`)) + ","), ``, ``},
		{entities(many(100_001, same(`{}`))),
			``, `level.json:1: this list or object has more than 100000 items; a level has at most 100000 entities`},
		{entities(many(1000, same(instance))), tops(999, `{"extras": {"components": {}}}`),
			`level.json:102: a level has at most 100000 entities`},
		{entities(many(1000, same(instance))), tops(9999, `{}`),
			`level.json:502: the prefabs of a level have at most 5000000 nodes`},
		{entities(instance), chain(1000), ``},
		{entities(instance), chain(1001), `level.json:2: entities are nested more than 1000 deep`},
		{nested(64), ``, ``},
		{nested(65), ``, `level.json:2: JSON is nested more than 64 deep`},
		{entities(`{"prefab": "p.gltf", "position": [9990, 0, 0]}`),
			tops(2, `{"translation": [9, 0, 0], "extras": {"components": {}}}`), ``},
		{entities(`{"prefab": "p.gltf", "position": [9990, 0, 0], "scale": [2, 2, 2]}`),
			tops(2, `{"translation": [9, 0, 0], "extras": {"components": {}}}`), `10 km`},
		{entities(`{"position": [9999.9, 0, 0], "components": {"collider": {"size": [9, 1, 1], "offset": [4, 0, 0]}}}`),
			``, ``},
		{entities(`{"scale": [1000, 1, 1], "components": {"collider": {"offset": [11, 0, 0]}}}`),
			``, `level.json:2: collider: all of it is past the limit of 10 km`},
		{entities(instance), tops(1, `{"mesh": 0, "translation": [0, 0, -50000]}`),
			`level.json:2: collider: all of it is past the limit of 10 km`},
	} {
		opened, err := assets.Open(folder(t, "level.json", c.level, "p.gltf", c.model))
		if err == nil {
			_, err = sim.Load(opened.File, opened, 0)
		}
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.90q\n gave %.300v\n want %s", c.level, err, c.want)
		}
	}
}

func TestANavmeshErrorNamesTheEntityAndItsLine(t *testing.T) {
	f, err := load(entities(`{"components": {"collider": {}}}`,
		`{"name": "plain", "components": {"collider": {"size": [5000, 1, 5000]}}}`))
	if err == nil {
		_, err = f.Navmesh()
	}
	if want := `the largest is "plain" (my.json:3)`; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("gave %v\nwant %s", err, want)
	}
}

func BenchmarkLoad(b *testing.B) {
	place := func(i int) string { return fmt.Sprintf("[%d, 5, %d]", i%300*3, i/300*3) }
	for _, kind := range []struct {
		name string
		make func(count int) (text, model string)
	}{
		{"crates", func(count int) (string, string) {
			return entities(many(count,
				func(i int) string { return `{"prefab": "crate", "position": ` + place(i) + `}` })), ""
		}},
		{"joined", func(count int) (string, string) {
			return entities(many(count, func(i int) string {
				return fmt.Sprintf(`{"name": "b%d", "position": %s,
					"components": {"collider": {}, "body": {}, "joints": [{"type": "distance", "to": "b%d"}]}}`,
					i, place(i), (i+1)%count)
			})), ""
		}},
		{"compound", func(count int) (string, string) {
			return entities(`{"prefab": "p.gltf", "components": {"body": {}}}`), gltf(many(count-1, func(i int) string {
				return fmt.Sprint(i)
			}),
				many(count-1, func(i int) string {
					return `{"translation": ` + place(i) + `, "extras": {"components": {"collider": {}}}}`
				}))
		}},
	} {
		for _, count := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(kind.name, "/", count), func(b *testing.B) {
				text, model := kind.make(count)
				file := level.File{Name: folder(b, "level.json", "", "p.gltf", model), Text: []byte(text)}
				b.ReportAllocs()
				for b.Loop() {
					if _, err := sim.Load(file, assets.FromText(file.Name, file.Text), 0); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
