package problem

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestAProblemKeepsItsPlaceAndEntityWhateverTheyHold(t *testing.T) {
	place := Place{File: "a:1: \"b\"\nc.json", Line: 7}
	const entity = "x\n(entity \"y\")"
	for _, err := range []error{
		Append(OfEntity(place.Wrap(io.EOF), entity), "!"),
		Append(place.Wrap(OfEntity(io.EOF, entity)), "!"),
		Place{}.Wrap(errors.Join(nil, Append(OfEntity(place.Errorf("%w", io.EOF), entity), "!"))),
	} {
		all := List(err)
		want := fmt.Sprintf("%s:7: EOF (entity %q)!", place.File, entity)
		if len(all) != 1 || all[0].Place != place || all[0].Entity != entity || err.Error() != want ||
			all[0].Brief() != "EOF!" || !errors.Is(err, io.EOF) {
			t.Errorf("%q holds %#v", err, all)
		}
	}
}

func TestSeveralProblemsStayApartWhenTheyAreWrapped(t *testing.T) {
	inPrefab := errors.Join(Place{"p.gltf", 1}.Errorf("one"), errors.Join(In("p.gltf").Errorf("two"), io.EOF))
	err := Append(Place{"level.json", 3}.Errorf("%s: %w", "avatar", inPrefab), " (at last)")
	got := fmt.Sprintf("%q", List(err))
	if want := `["level.json:3: avatar: p.gltf:1: one" "p.gltf: two" "EOF (at last)"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOneSentenceAboutTwoCausesIsOneProblem(t *testing.T) {
	err := fmt.Errorf("%w, and then %w", io.EOF, io.ErrClosedPipe)
	if all := List(err); len(all) != 1 || all[0].Error() != err.Error() {
		t.Errorf("got %q", all)
	}
}
