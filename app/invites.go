package app

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"

	"tumbledown/internal/safefile"
	"tumbledown/netplay"
)

// invitesCommand is for a container, which has no other program to show a file with.
type invitesCommand struct {
	File string `arg:"" env:"TUMBLEDOWN_INVITES" help:"The file that serve was given as --invites."`
}

var inviteLists = safefile.Kind{Name: "a list of invites", Is: safefile.HasAt(0, `{"invite":`)}

func (i *invitesCommand) Run(c *console) error {
	lines, err := os.ReadFile(i.File)
	if err != nil {
		return fmt.Errorf("%w: a server writes it once it listens", err)
	}
	_, err = c.results.Write(lines)
	return err
}

func appendInvite(lines []byte, invite netplay.Invite) []byte {
	line, _ := json.Marshal(map[string]string{"invite": invite.String()}) // Strings cannot fail.
	return append(append(lines, line...), '\n')
}

var inviteSecret = regexp.MustCompile(`(?i)(tumbledown:\S*?(#|%23))[a-z0-9]{8,}`)

// withoutSecrets spells an error that may quote an invite from the wrong place on a command line, as logs keep errors.
func withoutSecrets(err error) string { return inviteSecret.ReplaceAllString(err.Error(), "$1…") }
