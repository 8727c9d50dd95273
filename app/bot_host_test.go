package app

import (
	"strings"
	"testing"
)

func TestABotHostsAndPrintsTheInviteFirst(t *testing.T) {
	t.Parallel()
	lines := succeed(t, "bot", "--host", "127.0.0.1:0", write(t, "drop.json", drop), "--count", "2", "--seconds", "1")
	if len(lines) != 3 || !strings.HasPrefix(lines[0], `{"invite":"tumbledown://127.0.0.1:`) {
		t.Fatalf("it prints %q", lines)
	}
	for player, text := range lines[1:] {
		if line := parse[botLine](t, text); line.Player != player || line.HostChanges != 0 {
			t.Errorf("client %d ends with %s", player, text)
		}
	}
}
