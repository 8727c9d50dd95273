package world_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// ticked returns the names of the systems in the order that they run in a tick.
func ticked(t *testing.T, extensions ...world.System) string {
	t.Helper()
	for i := range extensions {
		extensions[i].Run = func(*world.Frame) {}
	}
	var names []string
	f := simtest.Void(t).Extend(extensions...).Frame().Clone()
	f.StepThrough(&world.Input{}, func(_ *world.Frame, system *world.System) { names = append(names, system.Name) })
	return "[" + strings.Join(names, " ") + "]"
}

func TestASystemPicksItsPlaceInTheTick(t *testing.T) {
	for want, systems := range map[string][]world.System{
		"objective a b]": {{Name: "a"}, {Name: "b"}},
		"[a physics b c": {
			{Name: "b", After: "physics"}, {Name: "c", After: "Physics"}, {Name: "a", Before: "physics"},
		},
		"ragdoll a door":     {{Name: "a", After: "ragdoll", Before: "drag"}},
		"ragdoll a b c door": {{Name: "c", After: "b"}, {Name: "a", Before: "b"}, {Name: "b", After: "ragdoll"}},
		"ragdoll b a door":   {{Name: "a", After: "ragdoll"}, {Name: "b", After: "ragdoll", Before: "a"}},
		"ragdoll a b door":   {{Name: "b", Before: "door"}, {Name: "a", After: "ragdoll"}},
		"objective b a]":     {{Name: "a", After: "b"}, {Name: "b", Before: "a"}},
		"objective c a]":     {{Name: "a"}, {Name: "c", After: "drag"}},
	} {
		if got := ticked(t, systems...); !strings.Contains(got, want) {
			t.Errorf("the order is %s, want %s in it", got, want)
		}
	}
}

func TestHandlersAreCalledInTheOrderOfTheTick(t *testing.T) {
	var heard string
	listener := func(name, before string) world.System {
		handler := world.Joining.Handle(func(*world.Frame, int) { heard += name })
		return world.System{Name: name, Before: before, Handlers: []world.Handler{handler}}
	}
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Extend(listener("a", ""), listener("b", "door"))
	g.Frame()
	g.Want(heard == "ba", "they heard in the order %s", heard)
}

func TestAPlaceThatCannotBeIsNamed(t *testing.T) {
	for want, systems := range map[string][]world.System{
		`"a" is to run after an unknown system "dor"; the nearest is "door"`: {{Name: "a", After: "dor"}},
		`"a" is to run before an unknown system "a"`:                         {{Name: "a", Before: "a"}},
		"cycle: a after b after a": {
			{Name: "a", After: "b"}, {Name: "b", After: "a"},
		},
		"cycle: ragdoll after a after door after ragdoll": {
			{Name: "a", After: "door", Before: "ragdoll"},
		},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic says %s", got)
				}
			}()
			ticked(t, systems...)
		})
	}
}
