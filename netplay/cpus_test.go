package netplay_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tumbledown/netplay"
	"tumbledown/sim/bot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func wandering() netplay.Options {
	crowd := bot.NewCrowd(1, bot.Wander)
	return netplay.Options{Pilot: func(f *world.Frame, player int, input *world.Input) error {
		input.Players[player] = crowd.Input(f, player)
		return nil
	}}
}

// This test runs itself again under emulation, as the guest.
func TestAnArm64GuestStaysInStepWithAnAmd64Server(t *testing.T) {
	const marker = "TUMBLEDOWN_TEST_INVITE"
	if pasted := os.Getenv(marker); pasted != "" {
		invite, err := netplay.ParseInvite(pasted)
		testenv.Must(t, err)
		join(t, invite, wandering()).keepStep(t, 10)
		return
	}
	if testing.Short() || runtime.GOARCH != "amd64" {
		t.Skip("it emulates arm64 on amd64, which is slow")
	}
	emulator, program := testenv.Program(t, "qemu-aarch64"), filepath.Join(t.TempDir(), "guest")
	if output, err := testenv.CrossGo([]string{"GOARCH=arm64"},
		"test", "-c", "-vet=off", "-ldflags=-s", "-o", program, "./netplay"); err != nil {
		t.Fatalf("%v:\n%s", err, output[max(0, len(output)-2000):])
	}
	t.Parallel() // Not before, as the build would take the cores from the games of the other tests.
	source, _ := simtest.Tumbledown().Open("hall")
	level, err := netplay.Load(source)
	testenv.Must(t, err)
	server := serve(t, level, netplay.ServerOptions{})
	native := join(t, server.Rooms()[0].Invite, wandering())

	guest := exec.Command(emulator, program, "-test.v", "-test.run", "^"+t.Name()+"$")
	guest.Env = append(os.Environ(), marker+"="+server.Rooms()[0].Invite.String())
	if output, err := guest.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Errorf("the arm64 guest (%v):\n%s", err, output)
	}
	native.keepStep(t, 1)
	if server.Rooms()[0].Joins != 2 || server.Rooms()[0].Desyncs != 0 {
		t.Errorf("the room: %+v", server.Rooms()[0])
	}
}
