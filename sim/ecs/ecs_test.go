package ecs_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

type mood uint8

func (mood) Words() []string { return []string{"calm", "cross"} }

// sample has padding after Mood, Ready and Depth's flag.
type sample struct {
	Mood      mood                `default:"cross"`
	TopSpeed  float32             `default:"4" valid:"0 to 10"`
	Ready     bool                `default:"true"`
	Friend    ecs.Entity          ``
	Depth     ecs.Option[float32] ``
	Place     geom.Vec3           `default:"[1,2,3]"`
	Small     int8                `default:"-2"`
	remaining int32               `default:"7"`
}

type link struct{ To ecs.Entity }

var (
	samples = ecs.NewComponent[sample]("sample", "")
	numbers = ecs.NewComponent[struct{ N int32 }]("number", "")
	links   = ecs.NewList[link]("links", "")
)

func newWorld() *ecs.World { return ecs.NewWorld([]ecs.Kind{samples, numbers, links}) }

// byNumber names the entity with index N "eN".
type byNumber struct{ w *ecs.World }

func (byNumber) Name(_ string, id uint64) string {
	if id == 0 {
		return ""
	}
	return fmt.Sprint("e", uint32(id))
}

func (n byNumber) Find(target, name string) (uint64, error) {
	for e := range n.w.All() {
		if n.Name(target, uint64(e)) == name {
			return uint64(e), nil
		}
	}
	return 0, errors.New("nobody is called that")
}

func merge(w *ecs.World, e ecs.Entity, kind ecs.Kind, text string) error {
	v, err := jsontree.Parse(jsontree.Source{File: "f", Line: 1, Text: []byte(text)})
	if err != nil {
		return err
	}
	return w.Merge(e, kind, v, byNumber{w})
}

func wantJSON(t *testing.T, w *ecs.World, e ecs.Entity, kind ecs.Kind, layers []string, want string) {
	t.Helper()
	for _, layer := range layers {
		if err := merge(w, e, kind, layer); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := json.Marshal(w.Read(e, kind, byNumber{w})); string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestStoresAgreeWithAMapThroughRandomChanges(t *testing.T) {
	w := newWorld()
	saved := newWorld()
	model := map[ecs.Entity]int32{}
	random := geom.Random(1)
	everyone := []ecs.Entity{w.Create()}
	for step := range int32(5000) {
		switch e := everyone[len(everyone)-1-random.Below(min(40, len(everyone)))]; random.Below(5) {
		case 0:
			everyone = append(everyone, w.Create())
		case 1:
			w.Destroy(e)
			delete(model, e)
		case 2:
			numbers.Remove(w, e)
			delete(model, e)
		default:
			if w.Alive(e) {
				numbers.Set(w, e, struct{ N int32 }{step})
				model[e] = step
			} else if numbers.Has(w, e) {
				t.Fatalf("step %d: an entity that is gone has its successor's component", step)
			}
		}
		saved.CopyFrom(w)
		got, indexes := map[ecs.Entity]int32{}, []uint32{}
		for e, number := range numbers.All(saved) {
			got[e] = number.N
			indexes = append(indexes, uint32(e))
		}
		if !maps.Equal(got, model) || !slices.IsSorted(indexes) ||
			!bytes.Equal(saved.AppendState(nil), w.AppendState(nil)) {
			t.Fatalf("step %d: the copy has %v, want %v in order", step, got, model)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { saved.CopyFrom(w) }); allocations != 0 {
		t.Errorf("a copy allocates %g times", allocations)
	}
}

func TestALoopMayRemoveWhatItVisits(t *testing.T) {
	w := newWorld()
	var all, visited []ecs.Entity
	for range 6 {
		all = append(all, w.Create())
		numbers.Set(w, all[len(all)-1], struct{ N int32 }{})
	}
	for e := range numbers.All(w) {
		visited = append(visited, e)
		if e == all[1] {
			w.Destroy(all[0])
			w.Destroy(all[1])
			w.Destroy(all[3])
		}
	}
	if want := []ecs.Entity{all[0], all[1], all[2], all[4], all[5]}; !slices.Equal(visited, want) {
		t.Errorf("visited %v, want %v", visited, want)
	}
}

func TestEveryFieldAndNoPaddingIsInTheState(t *testing.T) {
	w := newWorld()
	row := samples.Set(w, w.Create(), sample{})
	clean, counted := w.AppendState(nil), 0
	raw := unsafe.Slice((*byte)(unsafe.Pointer(row)), unsafe.Sizeof(*row))
	for i := range raw {
		raw[i] = 1
		if !bytes.Equal(w.AppendState(nil), clean) {
			counted++
		}
		raw[i] = 0
	}
	if want := 1 + 4 + 1 + 8 + 5 + 12 + 1 + 4; counted != want || len(raw) <= want {
		t.Errorf("%d of the struct's %d bytes count, want %d", counted, len(raw), want)
	}
}

func TestLayersMergeKeyByKeyOverTheDefaults(t *testing.T) {
	w := newWorld()
	e := w.Create()
	wantJSON(t, w, e, samples, []string{`{}`},
		`{"mood":"cross","top_speed":4,"ready":true,"friend":null,"depth":null,"place":[1,2,3],"small":-2,`+
			`"remaining":7}`)
	wantJSON(t, w, e, samples, []string{
		`{"MOOD": "Calm", "depth": 0.5, "friend": "e0"}`, `{"top_speed": 1e1, /* why not */ "small": -128,}`,
	},
		`{"mood":"calm","top_speed":10,"ready":true,"friend":"e0","depth":0.5,"place":[1,2,3],"small":-128,`+
			`"remaining":7}`)
	if got := samples.Get(w, e); got.Friend != e || got.remaining != 7 {
		t.Errorf("the struct is %+v", got)
	}
	if err := merge(w, e, samples, `null`); err != nil || samples.Has(w, e) {
		t.Errorf("null left the component (%v)", err)
	}
}

func TestAListIsReplacedWholeOrMergedByIndex(t *testing.T) {
	w := newWorld()
	a, b := w.Create(), w.Create()
	wantJSON(t, w, b, links, []string{`[{"to": "e0"}]`}, `[{"to":"e0"}]`)
	wantJSON(t, w, a, links, []string{`[{}, {}, {}]`, `[{"to": "e1"}, {}]`, `{"1": {"to": "e0"}}`},
		`[{"to":"e1"},{"to":"e0"}]`)
	wantJSON(t, w, b, links, nil, `[{"to":"e0"}]`)
}

func TestABadValueIsRefusedWithItsLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"top_sped\": 1}":          `f:2: unknown sample key "top_sped"; the nearest is "top_speed"`,
		`{"top_speed": 11}`:            `"top_speed" must be from 0 to 10, not 11`,
		`{"top_speed": "4"}`:           `"top_speed" must be a number, not "4"`,
		`{"top_speed": 1e99}`:          `must be a number below 1e38`,
		`{"ready": 1}`:                 `"ready" must be true or false, not 1`,
		`{"ready": true, "READY": 0}`:  `"ready" is given twice`,
		`{"mood": "cros"}`:             `the nearest is "cross"`,
		`{"place": [1, 2]}`:            `"place" must be a list of 3 numbers, not [1, 2]`,
		`{"small": 128}`:               `a whole number from -128 to 127`,
		`{"small": 1.5}`:               `a whole number`,
		`{"friend": "e9"}`:             `friend: nobody is called that`,
		`{"remaining": 1}`:             `sample.remaining is kept by the simulation`,
		`[]`:                           `must be an object`,
		"{\n\n\"depth\": NaN}":         `f:3: not valid JSON`,
		"{\"mood\": \"caf\xe9\"}":      `not UTF-8`,
		strings.Repeat("[", 1_000_000): `nested more than 64 deep`,
	} {
		w := newWorld()
		if err := merge(w, w.Create(), samples, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %s", text, err, want)
		}
	}
}

func TestAGraftsReferencesLeadToTheCopies(t *testing.T) {
	template, w := newWorld(), newWorld()
	a, b := template.Create(), template.Create()
	samples.Set(template, a, sample{Friend: b})
	wantJSON(t, template, b, links, []string{`[{"to": "e0"}, {}]`}, `[{"to":"e0"},{"to":null}]`)
	w.Destroy(w.Create())
	w.Graft(template, nil)
	made := w.Graft(template, nil)
	if got := links.Of(w, made[1]); samples.Get(w, made[0]).Friend != made[1] ||
		!slices.Equal(got, []link{{made[0]}, {}}) {
		t.Errorf("the copies %v refer to %v and %v", made, samples.Get(w, made[0]).Friend, got)
	}
}

func TestAStructWithAPointerCannotBeAComponent(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "cannot be in a frame") {
			t.Errorf("recovered %s", cause)
		}
	}()
	ecs.NewComponent[struct{ Name string }]("bad", "")
}

func TestRowsKeepTheirOrderAcrossPages(t *testing.T) {
	w, saved := newWorld(), newWorld()
	var all []ecs.Entity
	for range 3000 {
		all = append(all, w.Create())
	}
	for i := len(all) - 1; i >= 0; i -= 7 {
		numbers.Set(w, all[i], struct{ N int32 }{int32(i)})
	}
	saved.CopyFrom(w)
	next := int32(len(all)-1) % 7
	for e, number := range numbers.All(saved) {
		if e != all[next] || number.N != next {
			t.Fatalf("%v has %d, want entity %d", e, number.N, next)
		}
		next += 7
	}
	if int(next) < len(all) || numbers.Len(saved) != 429 {
		t.Errorf("it stopped before %d, with %d rows", next, numbers.Len(saved))
	}
	saved.CopyFrom(newWorld())
	for e := range numbers.All(saved) {
		t.Fatalf("a copy of an empty world keeps %v", e)
	}
}

func TestAWatcherFindsAChangeInALargeStoreInItsTurn(t *testing.T) {
	w := newWorld()
	var last ecs.Entity
	for range 2000 {
		last = w.Create()
		numbers.Set(w, last, struct{ N int32 }{})
	}
	watcher := ecs.NewWatcher(w)
	numbers.Get(w, last).N++
	samples.Set(w, last, sample{})
	var found []string
	for look := range 12 {
		watcher.Look(w, func(c ecs.Change) {
			found = append(found,
				fmt.Sprint(look, " ", ecs.FieldPath(w.Kinds()[c.Kind], c.Field), " ", c.Entity == last))
		})
	}
	if want := []string{"0 sample true", "3 number.n true"}; !slices.Equal(found, want) {
		t.Errorf("it found %q, want %q", found, want)
	}
}

func TestAUnionHasTheEntitiesWithAnyOfItsKinds(t *testing.T) {
	w, random := newWorld(), geom.Random(1)
	var all []ecs.Entity
	for i := range 1200 {
		e := w.Create()
		all = append(all, e)
		switch random.Below(4) {
		case 0:
			samples.Set(w, e, sample{})
		case 1:
			links.Set(w, e, link{e}, link{e})
		case 2:
			if i < 100 { // Its store ends before the others.
				numbers.Set(w, e, struct{ N int32 }{})
			}
		}
	}
	union := w.Union([]ecs.Kind{numbers, links, ecs.NewState[link]("unlisted", "")})
	for i := range 2 * len(all) {
		e := all[i%len(all)]
		if i >= len(all) {
			e = all[random.Below(len(all))]
		}
		if want := w.Has(e, numbers) || w.Has(e, links); union.Has(e) != want {
			t.Fatalf("entity %d is in the union: %v", e.Index(), !want)
		}
	}
}
