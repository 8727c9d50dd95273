package soundtest

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tumbledown/tests/testenv"
)

// The devices of a [Pulse].
const (
	Microphone = "Microphone"
	Headphones = "Headphones"
	Elsewhere  = "Elsewhere" // speakers that nobody records
)

// Isolate keeps this process and its children from the machine's own sound system.
// They find none, until a [Pulse] starts.
func Isolate(tb testing.TB) (folder string) {
	tb.Helper()
	folder, err := os.MkdirTemp("", "pulse") //nolint:usetesting // A socket's path must be short.
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(folder) })
	tb.Setenv("PULSE_SERVER", "unix:"+filepath.Join(folder, "socket"))
	tb.Setenv("PULSE_COOKIE", filepath.Join(folder, "cookie"))
	tb.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	return folder
}

// Pulse is a PulseAudio server of the test's own. Its devices are channels of one sink,
// so that one recording has what the microphone hears and what the headphones play, in step.
type Pulse struct {
	tb     testing.TB
	folder string
	server *exec.Cmd
}

// NewPulse returns a server that has yet to start.
func NewPulse(tb testing.TB) *Pulse {
	tb.Helper()
	testenv.Program(tb, "pulseaudio")
	p := &Pulse{tb: tb, folder: Isolate(tb)}
	tb.Cleanup(p.Stop)
	return p
}

const rigChannels = "front-left,front-right,aux0"

// Start starts the server, and waits for it.
func (p *Pulse) Start() {
	p.tb.Helper()
	named := func(kind, name string) string {
		return kind + "_name=" + name + " " + kind + "_properties=device.description=" + name
	}
	p.server = exec.Command("pulseaudio",
		"-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no",
		"-L", "module-null-sink sink_name=rig norewinds=1 rate=48000 format=float32le channels=3 "+
			"channel_map="+rigChannels,
		"-L", "module-null-sink norewinds=1 rate=48000 "+named("sink", Elsewhere),
		"-L", "module-remap-sink master=rig remix=no channels=2 channel_map=left,right "+
			"master_channel_map=left,right "+named("sink", Headphones),
		"-L", "module-remap-sink master=rig remix=no channels=1 channel_map=mono master_channel_map=aux0 "+named("sink",
			"Mouth"),
		"-L", "module-remap-source master=rig.monitor remix=no channels=1 channel_map=mono master_channel_map=aux0 "+
			named("source", Microphone),
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+filepath.Join(p.folder, "socket"))
	p.server.Env = []string{
		"HOME=" + p.folder, "XDG_RUNTIME_DIR=" + p.folder,
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(p.folder, "no-bus"),
	}
	if err := p.server.Start(); err != nil {
		p.tb.Fatal(err)
	}
	Await(p.tb, "PulseAudio answers", func() bool { return exec.Command("pactl", "info").Run() == nil })
}

// Stop pulls the plug on every device.
func (p *Pulse) Stop() {
	if p.server != nil && p.server.Process != nil {
		_ = p.server.Process.Kill()
		_ = p.server.Wait()
		p.server = nil
	}
}

// Recorders returns how many programs have a microphone open.
func (p *Pulse) Recorders() int { return len(strings.Fields(p.Recorded())) }

// Recorded returns the names of the sources that programs have open, with spaces between.
func (p *Pulse) Recorded() string {
	outputs := strings.Split(p.Control("list", "short", "source-outputs"), "\n")
	var names []string
	for source := range strings.Lines(p.Control("list", "short", "sources")) {
		for _, output := range outputs {
			if strings.Contains(output, "protocol-native") && strings.Fields(output)[1] == strings.Fields(source)[0] {
				names = append(names, strings.Fields(source)[1])
			}
		}
	}
	return strings.Join(names, " ")
}

// Control runs a command of pactl, and returns its output.
func (p *Pulse) Control(command ...string) string {
	p.tb.Helper()
	output, err := exec.Command("pactl", command...).CombinedOutput()
	if err != nil {
		p.tb.Fatalf("pactl %v: %v: %s", command, err, output)
	}
	return string(output)
}

// Say plays a WAV file into the microphone.
// It returns what that heard, and the stereo that the headphones played meanwhile.
func (p *Pulse) Say(file string) (said, heard []float32) {
	p.tb.Helper()
	var raw bytes.Buffer
	recorder := exec.Command("parec", "--device=rig.monitor", "--format=float32le", "--rate=48000",
		"--channels=3", "--channel-map="+rigChannels, "--latency-msec=100")
	recorder.Stdout = &raw
	before := p.Recorders()
	if err := recorder.Start(); err != nil {
		p.tb.Fatal(err)
	}
	Await(p.tb, "parec records", func() bool { return p.Recorders() > before })
	message, err := exec.Command("paplay", "--device=Mouth", "--latency-msec=200", file).CombinedOutput()
	time.Sleep(400 * time.Millisecond)
	_ = recorder.Process.Signal(os.Interrupt)
	_ = recorder.Wait()
	if err != nil {
		p.tb.Fatalf("paplay: %v: %s", err, message)
	}
	for frame := [3]float32{}; binary.Read(&raw, binary.LittleEndian, &frame) == nil; {
		heard, said = append(heard, frame[0], frame[1]), append(said, frame[2])
	}
	return said, heard
}

// Await ends the test unless something happens within half a minute.
func Await(tb testing.TB, what string, happened func() bool) {
	tb.Helper()
	for began := time.Now(); !happened(); time.Sleep(15 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			tb.Fatalf("waited in vain until %s", what)
		}
	}
}
