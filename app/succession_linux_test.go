package app

import (
	"os"
	"syscall"
	"testing"

	"tumbledown/tests/routertest"
	"tumbledown/tests/testenv"
)

func TestBehindNATsAGameAndItsInviteOutliveACrashAndAQuit(t *testing.T) {
	g := hostBehind(t, routertest.PortRestricted, "bot", "--host", ":0", "--name", "Ann")
	if g == nil {
		return
	}
	second := g.join(t, g.Home(routertest.Symmetric), "Bo")
	third := g.join(t, g.Home(routertest.PortRestricted), "Cy")
	g.host.kill()
	third.await("The connection to Ann is lost. Bo is the host now.")
	last := g.join(t, g.Home(routertest.Symmetric), "Di")
	if line := second.stop(); line.HostChanges != 1 {
		t.Error("the first successor was to see one change of host")
	}
	last.await("Bo has quit. Cy is the host now.")
	if line := third.stop(); line.HostChanges != 2 || line.Player != 2 {
		t.Error("the second successor was to see two changes of host, from its own seat")
	}
}

func TestAHostWhoStoodStillComesBackAsAGuestByTheRelay(t *testing.T) {
	g := hostBehind(t, routertest.PortRestricted, "bot", "--host", ":0", "--name", "Ann")
	if g == nil {
		return
	}
	guest := g.join(t, g.Home(routertest.PortRestricted), "Bo")
	testenv.Must(t, g.host.command.Process.Signal(syscall.SIGSTOP))
	guest.await("You are the host now.")
	testenv.Must(t, g.host.command.Process.Signal(syscall.SIGCONT))
	g.host.await("Bo is the host now.")
	g.stillPlays(t, g.host, "Cy")
	if line := g.host.stop(); line.HostChanges != 1 || line.Player != 0 {
		t.Error("it was to come back to its own seat")
	}
}

func TestWithNoRelayAGuestPunchesThroughToTheSuccessorOfAHostWhoQuits(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	g := &game{Internet: routertest.NewInternet(t)}
	homes := []routertest.Home{g.Home(routertest.PortRestricted), g.Home(routertest.PortRestricted)}
	g.host = startOn(t, routertest.Namespace{}, "bot", "--host", routertest.PublicAddress+":0", "--name", "Ann",
		floor(t))
	g.invite = parse[struct{ Invite string }](t, g.host.line()).Invite
	g.join(t, homes[0], "Bo")
	follower := g.join(t, homes[1], "Cy")
	testenv.Must(t, g.host.command.Process.Signal(os.Interrupt))
	follower.await("Ann has quit. Bo is the host now.")
}
