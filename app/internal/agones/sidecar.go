// Package agones runs a server as a GameServer of Agones, by the REST API of the sidecar in its pod.
// It imports netplay.
package agones

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"
)

// sidecar is the SDK server.
type sidecar struct {
	address string
	client  http.Client
}

func newSidecar(port string) (*sidecar, error) {
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return nil, fmt.Errorf("AGONES_SDK_HTTP_PORT must be the sidecar's port, and is %q: "+
			"Agones sets it in a pod, and a sidecar that is run by hand has 9358", port)
	}
	// A transport of its own takes no proxy from the environment.
	client := http.Client{Transport: &http.Transport{}, Timeout: 2 * time.Second}
	return &sidecar{address: net.JoinHostPort("127.0.0.1", port), client: client}, nil
}

// gameServer is what matters here of the sidecar's answer.
type gameServer struct {
	Meta struct {
		Annotations map[string]string
	} `json:"object_meta"`
	Status struct {
		State, Address string
		Ports          []struct {
			Name string
			Port int
		}
		Counters map[string]struct {
			Count, Capacity int `json:",string"`
		}
	}
}

// port returns the one that is named "game", or else the first, or 0.
func (g *gameServer) port() (number int) {
	for i, port := range g.Status.Ports {
		if i == 0 || port.Name == "game" {
			number = port.Port
		}
	}
	return number
}

// fields is the body of a request. The API takes numbers as strings.
type fields map[string]string

// call returns the body of the answer. Its error has nothing of the request's, which may be an invite.
func (s *sidecar) call(method, path string, body fields) ([]byte, error) {
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body) // Strings cannot fail.
	}
	request, err := http.NewRequestWithContext(context.Background(), method, "http://"+s.address+path,
		bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, 4<<20))
	if response.StatusCode != http.StatusOK {
		var fault struct{ Message string }
		if _, secret := body["value"]; !secret {
			_ = json.Unmarshal(answer, &fault) // The status will do.
		}
		return nil, fmt.Errorf("%s %s: %s %s", method, path, response.Status, fault.Message)
	}
	return answer, err
}

func (s *sidecar) gameServer() (g gameServer, err error) {
	answer, err := s.call(http.MethodGet, "/gameserver", nil)
	if err != nil {
		return g, err
	}
	err = json.Unmarshal(answer, &g)
	return g, err
}

// signal posts "ready", "health", "allocate" or "shutdown".
func (s *sidecar) signal(name string) error {
	_, err := s.call(http.MethodPost, "/"+name, fields{})
	return err
}

// annotationPrefix is what Agones puts before the key of each annotation.
const annotationPrefix = "agones.dev/sdk-"

func (s *sidecar) annotate(key, value string) error {
	_, err := s.call(http.MethodPut, "/metadata/annotation", fields{"key": key, "value": value})
	return err
}

// updateCounter sets a counter's "count" or "capacity", or adds to it by "countDiff". Agones takes one in a request.
func (s *sidecar) updateCounter(name, field string, value int) error {
	_, err := s.call(http.MethodPatch, "/v1beta1/counters/"+name, fields{field: strconv.Itoa(value)})
	return err
}
