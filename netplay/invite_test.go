package netplay_test

import (
	"net/url"
	"strings"
	"testing"

	"tumbledown/netplay"
)

const (
	secret = "k2m7xq4bzt6wa3nd5rhyc7jfpe"
	whole  = "tumbledown://my-host.example.org:47811/12#" + secret
	// everyWay has all that an invite can have.
	everyWay = "tumbledown://10.0.0.5:9/1?also=[2001:db8::5]:9,also=203.0.113.7:10,relay=relay.example.org:11#" + secret
)

// pastedInvites has what each text gives, or words from its error. $ stands for the secret.
var pastedInvites = map[string]string{
	"tumbledown://192.168.1.5:47800/1#$":                       "tumbledown://192.168.1.5:47800/1#$",
	" \ufeff\"tumbledown://example.org:9/12#$\"\r\n":           "tumbledown://example.org:9/12#$",
	"see a.b/c#d, then join <TUMBLEDOWN://Host-1:9/1#$>.":      "tumbledown://Host-1:9/1#$",
	"tumbledown://[2001:db8::1]:9/1/%23$":                      "tumbledown://[2001:db8::1]:9/1#$",
	"tumbledown://[fe80::1%eth0]/1#$":                          "tumbledown://[fe80::1%eth0]:47800/1#$",
	"tumbledown://[fe80::1%23]/1#$":                            "tumbledown://[fe80::1%23]:47800/1#$",
	"example.org/1#$":                                          "tumbledown://example.org:47800/1#$",
	"Tumbledown: see a.b/c#d, or join\n\u201cexample.org/1#$":  "tumbledown://example.org:47800/1#$",
	"tumbledown://10.0.0.1:9/1#$x":                             "tumbledown://10.0.0.1:9/1#$x",
	"http://10.0.0.1:9/1#$":                                    "tumbledown://10.0.0.1:9/1#$",
	"a:9/1?ref=x&relay=c&also=[::1]:9#$":                       "tumbledown://a:9/1?also=[::1]:9,relay=c:47801#$",
	"[::2]:9/1?also=[::2]:9,also=[::1]:9,also=[::1]:9#$":       "tumbledown://[::2]:9/1?also=[::1]:9#$",
	"a.b/1?relay=c.d,relay=e.f#$":                              "damaged",
	"a.b/1?also=c.d:9#$":                                       "damaged",
	"a.b/1?also=$#$":                                           "damaged",
	"a.b/1?also=255.255.255.255:9#$":                           "damaged",
	"a.b/1?relay=[ff02::1]:9#$":                                "damaged",
	"tumbledown://224.0.0.1:9/1#$":                             "names no machine",
	"":                                                         "not a whole invite",
	"tumbledown://example.org:9/1":                             "cut short",
	"tumbledown://example.org:9/1$":                            "cut short",
	"tumbledown://example.org:9/1#abc234 see you there, at 8!": "cut short",
	"tumbledown://2001:db8::1:9/1#$":                           "not a whole invite",
	"tumbledown://example.org:port/1#$":                        "not a whole invite",
	"tumbledown://example.org:70000/1#$":                       "a port from 1 to 65535",
	"tumbledown://0.0.0.0:9/1#$":                               "names no machine",
	"tumbledown://[::]:9/1#$":                                  "names no machine",
}

// wantInvite takes an invite, or words from an error.
func wantInvite(t *testing.T, pasted, want string) {
	t.Helper()
	invite, err := netplay.ParseInvite(pasted)
	if err == nil && invite.String() != want || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%q gave %v (%v), want %s", pasted, invite, err, want)
	}
	if err != nil && strings.Contains(err.Error(), secret[:4]) {
		t.Errorf("the error for %q has the secret in it: %v", pasted, err)
	}
}

func TestAnInviteIsFoundInWhatPeoplePaste(t *testing.T) {
	for pasted, want := range pastedInvites {
		wantInvite(t, strings.ReplaceAll(pasted, "$", secret), strings.ReplaceAll(want, "$", secret))
	}
}

func TestAnInviteLeadsToOnlyAFewPlaces(t *testing.T) {
	const four = "tumbledown://a:9/1?also=[::1]:1,also=[::1]:2,also=[::1]:3,also=[::1]:4"
	wantInvite(t, four+"#"+secret, four+"#"+secret)
	wantInvite(t, four+",also=[::1]:5#"+secret, "damaged")
}

func TestAnInviteSurvivesABreakAnywhere(t *testing.T) {
	for _, invite := range []string{whole, everyWay, "tumbledown://[2001:db8::1]:9/1#" + secret} {
		for _, gap := range []string{
			"\n", "\r\n", " ", "\t", "\r\n> > ", "\n    ", "=\r\n", "\u00a0", "\u00ad", "\u200b", "\u2028", "\ufe0f",
			"<wbr>", "&shy;",
		} {
			for at := range len(invite) {
				pasted := "> Join us:\n> " + invite[:at] + gap + invite[at:] + "\n> see you"
				wantInvite(t, pasted, invite)
				wantInvite(t, url.QueryEscape(pasted), invite)
			}
		}
	}
}

func TestAnInviteSurvivesWhatCarriesIt(t *testing.T) {
	for _, pasted := range []string{
		strings.ToLower(url.PathEscape(whole)), url.QueryEscape(url.QueryEscape(whole)),
		"https://example.org/redirect?url=" + url.QueryEscape(whole) + "&data=05%7C02",
		whole + "/", whole + "thanks", whole + whole, "(" + whole + ").", "`" + whole + "`", "_" + whole + "_",
		"\u00ab" + whole + "\u00bb", "[" + whole[:50] + "\u2026](" + whole + ")", "<" + whole + "|the game>",
		`{"invite":"` + strings.ReplaceAll(whole, "/", `\/`) + `"}`, whole[:55] + "-\n" + whole[55:],
		strings.NewReplacer("#", "&#35;", "/", "&#x2F;").Replace(whole), strings.Replace(whole, "#", "?ref=chat#", 1),
		strings.NewReplacer("#", "\uff03", ":", "\uff1a", "-", "\u2011").Replace(whole),
		strings.Replace(whole, "://", ":/", 1), "http://" + strings.Replace(whole, "://", "//", 1),
		strings.Replace(whole, secret, strings.ToUpper(secret), 1), strings.Repeat("words ", 2000) + whole,
	} {
		wantInvite(t, pasted, whole)
	}
}

func TestTheOtherWaysSurviveWhatCarriesThem(t *testing.T) {
	for _, pasted := range []string{
		url.QueryEscape(everyWay), strings.Replace(everyWay, "#", "&amp;ref=chat#", 1),
		strings.NewReplacer("[", "%5B", "]", "%5D").Replace(everyWay), strings.ReplaceAll(everyWay, ",", "%2C"),
		strings.ReplaceAll(everyWay, "=", "=3D"), strings.ReplaceAll(everyWay, "=", "%3D"),
	} {
		wantInvite(t, pasted, everyWay)
	}
}

func TestAnInviteThatIsCutShortIsCalledSo(t *testing.T) {
	for end := len("tumbledown://"); end < len(whole); end++ {
		for _, after := range []string{"", "\u2026", "...", "\n", ". See you"} {
			wantInvite(t, whole[:end]+after, "cut short")
		}
	}
}

func FuzzParseInvite(f *testing.F) {
	for pasted := range pastedInvites {
		f.Add(strings.ReplaceAll(pasted, "$", secret))
	}
	f.Fuzz(func(t *testing.T, pasted string) {
		invite, err := netplay.ParseInvite(pasted)
		if again, againErr := netplay.ParseInvite(invite.String()); err == nil &&
			len(pasted) < 1000 && again != invite {
			t.Errorf("%q gave %v, and that gave %v (%v)", pasted, invite, again, againErr)
		}
	})
}
