package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"tumbledown/netplay/internal/wire"
)

// No error has any of the pasted text in it but the address, as the rest may be a secret.
var (
	errNoInvite = errors.New("this is not a whole invite, which looks like tumbledown://HOST:PORT/ROOM#SECRET")
	errCutShort = fmt.Errorf("this invite is cut short: a whole one ends in # and %d letters and digits",
		wire.SecretLength)
)

const (
	schemePattern = `t ?u ?m ?b ?l ?e ?d ?o ?w ?n ?(?::(?: ?/)+|/ ?/)`
	portPattern   = `(?: ?:[\d ]*)?`
	// restPattern has the room, the query and what follows the #.
	restPattern = ` ?/([\w ]+)(?:/ ?)?(?:\?([^#]*))?#([a-z\d -]*)`
)

var (
	// gaps is what wrapping may put into a line: spaces, a mail's soft break or quote marks, a tag or a form's plus.
	gaps    = regexp.MustCompile(`(?i)(?:=?\n[\s>|+]*|[\s+]|<w?br ?/?>)+`)
	escapes = regexp.MustCompile(`%[[:xdigit:]]{2}`)
	scheme  = regexp.MustCompile(`(?i)` + schemePattern)
	// afterScheme takes gaps in the host too. With no scheme, they could not be told from those between words.
	afterScheme = regexp.MustCompile(`(?i)^( ?(?:\[[\w:.% -]+\]|[\w. -]+)` + portPattern + `)` + restPattern)
	// way is one part of a query. Its equals sign is lost where a mail's line ends in it.
	way = regexp.MustCompile(`(?i)^(also|relay)=?([^=]*)$`)
	// bare begins where a word does, and so never takes the tail of an address that is wrong.
	bare = regexp.MustCompile(`(?i)(?:^|://|[^\w:./%\]-])((?:\[[\w:.%-]+\]|[\w.-]+)` + portPattern + `)` + restPattern)
)

// ParseInvite finds an invite in pasted text, whatever stands around it. It undoes what chats, mail and browsers do:
// wrapping, quoting, escaping, invisible characters and changes of letter case.
func ParseInvite(pasted string) (Invite, error) {
	const longest, deepest = 64 << 10, 4 // bytes, and layers of escaping
	text := pasted[:min(len(pasted), longest)]
	invite, err := findInvite(text)
	for layer := 0; err != nil && layer < deepest; layer++ { // One at a time, since an IPv6 zone has a % of its own.
		text = unescape(text)
		invite, err = findInvite(text)
	}
	return invite, err
}

func unescape(text string) string {
	return html.UnescapeString(escapes.ReplaceAllStringFunc(text, func(escape string) string {
		plain, _ := url.PathUnescape(escape) // It is a valid one.
		return plain
	}))
}

// findInvite returns the first invite that is whole. A link's label may be a shortened copy of it.
func findInvite(text string) (Invite, error) {
	text = gaps.ReplaceAllString(strings.Map(plainRune, width.Fold.String(text)), " ")
	linked := scheme.Split(text, -1)
	var found [][]string
	var first error
	if len(linked) == 1 {
		found = bare.FindAllStringSubmatch(text, -1)
	}
	for _, rest := range linked[1:] {
		if parts := afterScheme.FindStringSubmatch(rest); parts != nil {
			found = append(found, parts)
		} else if !strings.Contains(rest, "#") {
			first = errCutShort
		}
	}
	for _, parts := range found {
		invite, err := inviteOf(parts[1], parts[2], parts[4])
		if err == nil {
			err = invite.readQuery(parts[3])
		}
		if err == nil {
			return invite, nil
		}
		first = cmp.Or(first, err)
	}
	return Invite{}, cmp.Or(first, errNoInvite)
}

func plainRune(r rune) rune {
	switch {
	case r == '\r' || r == '\\' || unicode.In(r, unicode.Cf, unicode.Mn): // A backslash only escapes.
		return -1
	case unicode.Is(unicode.Pd, r):
		return '-'
	case r != '\n' && unicode.IsSpace(r):
		return ' '
	}
	return r
}

// inviteOf joins the pieces of each part. The secret's are followed by whatever words came next.
func inviteOf(address, room, tail string) (Invite, error) {
	address, err := CheckAddress(strings.ReplaceAll(address, " ", ""))
	if err != nil {
		return Invite{}, fmt.Errorf("the invite's address is wrong: %w", err)
	}
	room = strings.ToLower(strings.ReplaceAll(room, " ", ""))
	if room == "" {
		return Invite{}, errNoInvite
	}
	secret := ""
	for piece := range strings.FieldsFuncSeq(strings.ToLower(tail), func(r rune) bool { return r == ' ' || r == '-' }) {
		switch extra := len(piece) - wire.SecretLength; {
		case secret == "" && extra == 1: // That is no word, so the room is to say that the secret is wrong.
			return Invite{Address: address, Room: room, Secret: piece}, nil
		case secret == "" && extra > 1: // A field of one line joins the next word on.
			piece = piece[:wire.SecretLength]
		}
		secret += piece
		if len(secret) == wire.SecretLength {
			return Invite{Address: address, Room: room, Secret: secret}, nil
		}
	}
	return Invite{}, errCutShort
}

var errQuery = fmt.Errorf("this invite is damaged: after the ? it may have %d more addresses, and a relay", MaxOthers)

// readQuery takes the other addresses and the relay, and passes over whatever a chat has added.
func (i *Invite) readQuery(query string) (err error) {
	// A browser may escape the query alone, and a mail's source has its own way to.
	query = gaps.ReplaceAllString(strings.Map(plainRune, unescape(query)), "")
	query = strings.ReplaceAll(query, "=3D", "=")
	for part := range strings.FieldsFuncSeq(query, func(r rune) bool { return strings.ContainsRune(",&?", r) }) {
		found := way.FindStringSubmatch(part)
		switch {
		case found == nil:
		case strings.EqualFold(found[1], "also"):
			err = i.Add(found[2])
		case i.Relay == "":
			i.Relay, err = CheckRelay(found[2])
		default:
			err = errQuery
		}
		if err != nil {
			return errQuery
		}
	}
	return nil
}
