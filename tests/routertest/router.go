// Package routertest has mocks of a home router, and real NATs. It stands apart from testenv, so that other tests need
// not build a web server. It imports only testenv.
package routertest

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// Mock is a router's UPnP gateway. It is for tests that are in testenv.InOwnNetwork.
type Mock struct {
	Service  string // such as "WANIPConnection:1"
	Public   string
	NoLeases bool   // it takes only mappings that last for ever
	Taken    bool   // it refuses every port
	TakenOne string // it refuses this one
}

// Start serves until the test ends. The result describes the one mapping that the router holds.
func (r Mock) Start(t *testing.T) (mapping func() string) {
	t.Helper()
	g := &gateway{Mock: r, urn: "urn:schemas-upnp-org:service:" + r.Service}
	web := httptest.NewServer(g)
	t.Cleanup(web.Close)
	searches, err := net.ListenMulticastUDP("udp4", nil, &net.UDPAddr{IP: net.IPv4(239, 255, 255, 250), Port: 1900})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = searches.Close() })
	go func() {
		for search := make([]byte, 2048); ; {
			size, from, err := searches.ReadFrom(search)
			if err != nil {
				return
			}
			if bytes.Contains(search[:size], []byte(g.urn)) {
				_, _ = searches.WriteTo(fmt.Appendf(nil,
					"HTTP/1.1 200 OK\r\nST: %s\r\nUSN: uuid:1\r\nLOCATION: %s\r\n\r\n", g.urn, web.URL), from)
			}
		}
	}()
	return func() string {
		g.lock.Lock()
		defer g.lock.Unlock()
		return g.mapping
	}
}

type gateway struct {
	Mock
	urn     string
	lock    sync.Mutex
	mapping string
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var envelope struct {
		Body struct {
			Call struct {
				XMLName                                                                            xml.Name
				NewProtocol, NewExternalPort, NewInternalClient, NewInternalPort, NewLeaseDuration string
			} `xml:",any"`
		}
	}
	if xml.NewDecoder(request.Body).Decode(&envelope) != nil {
		fmt.Fprintf(w, `<root xmlns="urn:schemas-upnp-org:device-1-0"><device><serviceList><service>
			<serviceType>%s</serviceType><controlURL>/control</controlURL></service></serviceList></device></root>`,
			g.urn)
		return
	}
	g.lock.Lock()
	defer g.lock.Unlock()
	call := envelope.Body.Call
	const response = `<u:%[1]sResponse xmlns:u=%[2]q><NewExternalIPAddress>%[3]s</NewExternalIPAddress>` +
		`</u:%[1]sResponse>`
	answer := fmt.Sprintf(response, call.XMLName.Local, g.urn, g.Public)
	refuse := func(code int, why string) {
		w.WriteHeader(http.StatusInternalServerError)
		answer = fmt.Sprintf(`<s:Fault><detail><UPnPError><errorCode>%d</errorCode>`+
			`<errorDescription>%s</errorDescription></UPnPError></detail></s:Fault>`, code, why)
	}
	switch adding := call.XMLName.Local == "AddPortMapping"; {
	case adding && (g.Taken || call.NewExternalPort == g.TakenOne):
		refuse(718, "ConflictInMappingEntry")
	case adding && g.NoLeases && call.NewLeaseDuration != "0":
		refuse(725, "OnlyPermanentLeasesSupported")
	case adding:
		g.mapping = fmt.Sprintf("%s %s to %s:%s for %s",
			call.NewProtocol, call.NewExternalPort, call.NewInternalClient, call.NewInternalPort, call.NewLeaseDuration)
	case call.XMLName.Local == "DeletePortMapping" &&
		strings.HasPrefix(g.mapping, call.NewProtocol+" "+call.NewExternalPort+" "):
		g.mapping = ""
	}
	fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`,
		answer)
}
