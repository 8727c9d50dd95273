package app

import (
	"bufio"
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"
)

// runBeside runs a command until the test ends, and returns the first line of its results and of its log.
func runBeside(t *testing.T, args ...string) (result, logged string) {
	t.Helper()
	var running sync.WaitGroup
	var lines [2]chan string
	var outputs [2]*io.PipeWriter
	for i := range lines {
		var in *io.PipeReader
		in, outputs[i] = io.Pipe()
		lines[i] = make(chan string, 1)
		running.Go(func() {
			line, _ := bufio.NewReader(in).ReadString('\n')
			lines[i] <- line
			_, _ = io.Copy(io.Discard, in)
		})
	}
	ctx, stop := context.WithCancel(t.Context())
	running.Go(func() {
		if status := run(ctx, args, outputs[0], outputs[1]); status != 0 {
			t.Errorf("%v: exit %d", args, status)
		}
		outputs[0].Close()
		outputs[1].Close()
	})
	t.Cleanup(func() {
		stop()
		running.Wait()
	})
	return <-lines[0], <-lines[1]
}

func TestABotJoinsAServerThroughARelay(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	result, logged := runBeside(t, "relay", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0")
	relay, web := parse[struct{ Relay string }](t, result).Relay, "http://"+parse[serverLog](t, logged).Address
	result, _ = runBeside(t, "serve", "hall", "--listen", "127.0.0.1:0", "--rooms", "2", "--relay", relay)
	invite := parse[struct{ Invite string }](t, result).Invite
	for began := time.Now(); get(t, web+"/healthz") != "200 OK\nok: 2 rooms\n"; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("the rooms are not registered")
		}
	}
	line := parse[botLine](t, succeed(t, "bot", "--join", invite, "--seconds", "0.2")[0])
	if !strings.Contains(invite, "relay="+relay) || line.Path != "direct" && line.Path != "relay" {
		t.Errorf("%s gave %+v", invite, line)
	}
	metrics := get(t, web+"/metrics")
	if !strings.Contains(metrics, `tumbledown_relay_dropped_datagrams_total{reason="malformed"} 0`) {
		t.Errorf("the metrics are %s", metrics)
	}
}

func TestAWrongRelayOrQuotaIsRefused(t *testing.T) {
	for words, args := range map[string][]string{
		"--relay: write it as": {"serve", "--listen", "127.0.0.1:0", "--relay", "two words"},
		"--rooms and":          {"relay", "--listen", "127.0.0.1:0", "--rooms", "0"},
		"--guest-rate and":     {"relay", "--listen", "127.0.0.1:0", "--guest-rate", "1"},
	} {
		if o := tumbledown(t, args...); o.status != exitUsage || !strings.Contains(o.stderr, words) {
			t.Errorf("%v gave %+v", args, o)
		}
	}
}
