package feed

import (
	"slices"
	"testing"
)

func texts(lines []Line) (all []string) {
	for _, l := range lines {
		all = append(all, l.Text)
	}
	return all
}

func TestANoticeWaitsBehindAMenuAndNewsOfTheGameDoesNot(t *testing.T) {
	var f Feed
	f.PostAt(0, "Ada fell off")
	f.Post("Bo joined")
	if got := texts(f.Lines(Seconds + 1)); !slices.Equal(got, []string{"Bo joined"}) {
		t.Errorf("the feed is %q", got)
	}
	if got := texts(f.Lines(2*Seconds + 1.1)); len(got) > 0 {
		t.Errorf("it still shows %q", got)
	}
}

func TestAFloodOfPostsKeepsTheLatest(t *testing.T) {
	var f Feed
	for _, text := range "abcdefgh" {
		f.Post(string(text))
	}
	if got := texts(f.Lines(0)); !slices.Equal(got, []string{"d", "e", "f", "g", "h"}) {
		t.Errorf("the feed is %q", got)
	}
}

func TestNewsThatRepeatsCrowdsNothingOut(t *testing.T) {
	var f Feed
	f.PostAt(0, "Ada fell off")
	for now := range mostLines {
		f.PostAt(float32(now), "The imp got Bo")
	}
	if got := f.Lines(5); !slices.Equal(got, []Line{{"Ada fell off", 0}, {"The imp got Bo", 4}}) {
		t.Errorf("the feed is %v", got)
	}
}
