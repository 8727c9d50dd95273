package routertest

import (
	"bufio"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"tumbledown/tests/testenv"
)

// PublicAddress is the test's own on an [Internet], where it has no NAT.
const PublicAddress = "198.51.100.1"

// Internet is a network on which homes have real NATs, which are Linux's. Each router and each machine is a network
// namespace with no name, held by a process that ends with the test's, so nothing is left behind.
type Internet struct {
	t     *testing.T
	homes int
}

// NewInternet makes one, for a test that is in testenv.InOwnNetwork. It skips the test if that cannot be done.
func NewInternet(t *testing.T) *Internet {
	t.Helper()
	testenv.IP(t, "route delete default") // It fails on the machine's own network.
	const layOut = `nsenter --version && echo 'add table ip probe; ` +
		`add chain ip probe out { type nat hook postrouting ` +
		`priority 100; masquerade; ` +
		`}' | nft --check -f - && ip link add net up type bridge && ip address add %s/24 dev net`
	if output, err := exec.Command("sh", "-c", fmt.Sprintf(layOut, PublicAddress)).CombinedOutput(); err != nil {
		t.Skipf("this test needs nsenter, nft, and a kernel with bridges and NAT: %s", output)
	}
	return &Internet{t: t}
}

// NAT is how a router chooses outer ports, as an option of nftables' masquerade. Either lets in only answers.
type NAT string

// The kinds of NAT.
const (
	PortRestricted NAT = ""             // one outer port for each inner
	Symmetric      NAT = "fully-random" // another for each destination
)

// Namespace is a machine. The zero value is the test's own.
type Namespace struct {
	t   *testing.T
	pid int
}

// Command returns a command that runs there.
func (n Namespace) Command(program string, args ...string) *exec.Cmd {
	if n.pid == 0 {
		return exec.Command(program, args...)
	}
	return exec.Command("nsenter", append([]string{"--net", "--target", strconv.Itoa(n.pid), program}, args...)...)
}

// Run runs a shell script there, which must succeed, and returns its output.
func (n Namespace) Run(format string, args ...any) string {
	n.t.Helper()
	script := fmt.Sprintf(format, args...)
	output, err := n.Command("sh", "-ec", script).CombinedOutput()
	if err != nil {
		n.t.Fatalf("%s: %v: %s", script, err, output)
	}
	return string(output)
}

func (i *Internet) newNamespace() Namespace {
	holder := exec.Command("unshare", "--net", "sh", "-c", "ip link set lo up && echo && exec cat")
	hold, err := holder.StdinPipe()
	testenv.Must(i.t, err)
	ready, err := holder.StdoutPipe()
	testenv.Must(i.t, err)
	testenv.Must(i.t, holder.Start())
	i.t.Cleanup(func() {
		_ = hold.Close()
		_ = holder.Wait()
	})
	_, err = bufio.NewReader(ready).ReadByte()
	testenv.Must(i.t, err)
	return Namespace{i.t, holder.Process.Pid}
}

// Home is one machine behind a router. Its interface is called wifi, and it has a second, cable, which is down.
type Home struct {
	Namespace
	Router Namespace
	number int
}

// Home adds one. All use the same private network, as real ones do.
func (i *Internet) Home(nat NAT) Home {
	i.homes++
	h := Home{Namespace: i.newNamespace(), Router: i.newNamespace(), number: 10 + i.homes}
	Namespace{t: i.t}.Run("ip link add home%d up master net type veth peer name wan netns %d", h.number, h.Router.pid)
	// Without the rule on input, a punch that comes early would take the outer port that the machine is about to need.
	h.Router.Run(`ip link set wan up; ip address add 198.51.100.%[1]d/24 dev wan
		ip link add lan up type bridge; ip address add 192.168.1.1/24 dev lan
		ip link add port1 up master lan type veth peer name wifi netns %[2]d
		ip link add port2 up master lan type veth peer name cable netns %[2]d
		echo 1 >/proc/sys/net/ipv4/ip_forward
		nft 'add table ip home
			add chain ip home out { type nat hook postrouting priority 100; oifname wan masquerade %[3]s; }
			add chain ip home in { type filter hook input priority 0; iifname wan ct state new drop; }
			add chain ip home through { type filter hook forward priority 0; iifname wan ct state new drop; }'`,
		h.number, h.pid, nat)
	h.connect("wifi", h.number)
	return h
}

func (h Home) connect(device string, number int) {
	h.Run(`ip link set %[1]s up; ip address add 192.168.1.%[2]d/24 dev %[1]s
		ip route replace default via 192.168.1.1 dev %[1]s`, device, number)
}

// PlugIn moves the machine from Wi-Fi to the cable, where it has another address.
func (h Home) PlugIn() {
	h.connect("cable", 100+h.number)
	h.Run("ip address flush dev wifi; ip link set wifi down")
}

// ChangePorts has the router forget its connections, and use other outer ports from now on.
// The result reports whether it has used one of those.
func (h Home) ChangePorts() (changed func() bool) {
	h.Router.Run(`nft 'insert rule ip home out oifname wan meta l4proto udp counter masquerade to :20000-29999'
		ip link set wan down; ip link set wan up`)
	return func() bool { return !strings.Contains(h.Router.Run("nft list chain ip home out"), "packets 0 ") }
}
