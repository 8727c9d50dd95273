package netplay_test

import (
	"strings"
	"testing"

	"tumbledown/netplay"
)

var pastedInvites = map[string]string{
	"tumbledown://192.168.1.5:47800/1#abc234":                  "tumbledown://192.168.1.5:47800/1#abc234",
	" \ufeff\"tumbledown://example.org:9/12#abc234\"\r\n":      "tumbledown://example.org:9/12#abc234",
	"see a.b/c#d, then join <TUMBLEDOWN://Host-1:9/1#ABC234>.": "tumbledown://Host-1:9/1#abc234",
	"tumbledown://[2001:db8::1]:9/1/%23abc\u00ad2\u200b34":     "tumbledown://[2001:db8::1]:9/1#abc234",
	"tumbledown://[fe80::1%eth0]/1#abc234":                     "tumbledown://[fe80::1%eth0]:47800/1#abc234",
	"example.org/1#abc234":                                     "tumbledown://example.org:47800/1#abc234",
	"":                                                         "not a whole invite",
	"tumbledown://example.org:9/1":                             "not a whole invite",
	"tumbledown://example.org:9/1#":                            "not a whole invite",
	"tumbledown://2001:db8::1:9/1#abc234":                      "not a whole invite",
	"tumbledown://example.org:port/1#abc234":                   "not a whole invite",
	"tumbledown://example.org:70000/1#abc234":                  "a port from 1 to 65535",
	"tumbledown://0.0.0.0:9/1#abc234":                          "names no machine",
	"tumbledown://[::]:9/1#abc234":                             "names no machine",
}

func TestAnInviteIsFoundInWhatPeoplePaste(t *testing.T) {
	for pasted, want := range pastedInvites {
		invite, err := netplay.ParseInvite(pasted)
		if err == nil && invite.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v (%v), want %s", pasted, invite, err, want)
		}
	}
}

func FuzzParseInvite(f *testing.F) {
	for pasted := range pastedInvites {
		f.Add(pasted)
	}
	f.Fuzz(func(t *testing.T, pasted string) {
		invite, err := netplay.ParseInvite(pasted)
		if again, againErr := netplay.ParseInvite(invite.String()); err == nil && len(pasted) < 1000 && again != invite {
			t.Errorf("%q gave %v, and that gave %v (%v)", pasted, invite, again, againErr)
		}
	})
}
