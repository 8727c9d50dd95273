package netplay_test

import (
	"testing"

	"tumbledown/netplay"
	"tumbledown/tests/testenv"
)

func TestTheHostPlaysOnFromAnEarlierFrameWithEveryone(t *testing.T) {
	t.Parallel()
	h, invite := host(t, yard(t, ""), netplay.Options{})
	early := join(t, invite, netplay.Options{})
	testenv.Must(t, h.Edit("crate.body.mass", "6"))
	h.see(t, "the first guest", has("player1"))
	h.see(t, "the edit", crateWeighs(6))
	earlier := h.Frame.Clone()

	late := join(t, invite, netplay.Options{})
	early.Close()
	testenv.Must(t, h.Edit("crate.body.mass", "7"))
	late.see(t, "the second edit", crateWeighs(7))
	h.see(t, "the first guest goes", lacks("player1"))
	if late.PlayOn(late.Level, late.Frame) == nil {
		t.Error("a guest took the game back")
	}
	testenv.Must(t, h.PlayOn(h.Level, earlier))
	late.see(t, "the earlier frame", crateWeighs(6))
	late.see(t, "its own avatar", has("player2"))
	late.see(t, "no avatar of one who has left", lacks("player1"))
	late.keepStep(t, 1)
}
