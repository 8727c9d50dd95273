package testenv

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// OwnAddress is this machine's address on the network of [InOwnNetwork].
const OwnAddress = "192.168.77.2"

// marker is the environment variable that is set on that network.
const marker = "TUMBLEDOWN_TEST_NETWORK"

// IP runs iproute2's ip with some words, for a test that is [InOwnNetwork].
func IP(t *testing.T, words string) {
	t.Helper()
	if os.Getenv(marker) == "" {
		t.Fatal("this is the machine's own network")
	}
	if output, err := exec.Command("ip", strings.Fields(words)...).CombinedOutput(); err != nil {
		t.Fatalf("ip %s: %v: %s", words, err, output)
	}
}

// InOwnNetwork runs a test again, in a network namespace that holds one cable to nowhere, so that it may
// multicast and listen on every interface. It reports whether this is that run; if not, the test is done.
func InOwnNetwork(t *testing.T) bool {
	t.Helper()
	if os.Getenv(marker) != "" {
		return true
	}
	const layOut = `PATH=$PATH:/usr/sbin:/sbin && ip link set lo up && ip link add name home type veth peer name far &&
		ip address add ` + OwnAddress + `/24 dev home && ip link set dev home up && ip link set dev far up &&
		ip route add default via 192.168.77.1`
	inNamespace := func(script string, args ...string) *exec.Cmd {
		return exec.Command(Program(t, "unshare"),
			append([]string{"--map-root-user", "--net", "sh", "-c", script, "sh"}, args...)...)
	}
	Need(t, inNamespace(layOut).Run() == nil, "iproute2, and leave to make a network namespace")
	test := inNamespace(layOut+` && exec "$@"`, os.Args[0],
		"-test.v", "-test.run", "^"+strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^")+"$")
	test.Env = append(os.Environ(), marker+"=1")
	output, err := test.CombinedOutput()
	switch {
	case strings.Contains(string(output), "--- SKIP: "+t.Name()):
		t.Skipf("%s", output)
	case err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()):
		t.Errorf("in its own network (%v):\n%s", err, output)
	}
	return false
}
