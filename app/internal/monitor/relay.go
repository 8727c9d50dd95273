package monitor

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"

	"tumbledown/netplay"
)

// ServeRelay is [Serve] for a relay. No metric names a room or an address.
func ServeRelay(listener net.Listener, relay *netplay.Relay, log *slog.Logger) (stop func()) {
	health := func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, "ok: %d rooms\n", relay.Counters().Rooms) }
	return serve(listener, func(to chan<- prometheus.Metric) { collectRelay(relay.Counters(), to) }, health, log)
}

func collectRelay(c netplay.RelayCounters, to chan<- prometheus.Metric) {
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
	var labels prometheus.Labels
	tell := func(kind prometheus.ValueType, name string, value int64, help string) {
		description := prometheus.NewDesc("tumbledown_relay_"+name, help, nil, labels)
		to <- prometheus.MustNewConstMetric(description, kind, float64(value))
	}
	tell(gauge, "rooms", int64(c.Rooms), "Rooms whose host is heard from.")
	tell(gauge, "guests", int64(c.Guests), "Guests who have asked for a room, by whichever path they play.")
	tell(counter, "received_bytes_total", c.ReceivedBytes, "UDP payload received.")
	tell(counter, "sent_bytes_total", c.SentBytes, "UDP payload sent.")
	tell(counter, "forwarded_datagrams_total", c.Forwarded, "Datagrams carried between a host and a guest.")
	tell(counter, "registrations_total", c.Registrations, "Times that a room got a new host.")
	tell(counter, "refused_total", c.Refused, "Hosts and guests turned away by a quota.")
	for reason, count := range map[string]int64{
		"malformed": c.Malformed, "unproven": c.Unproven, "unroutable": c.Unroutable, "throttled": c.Throttled,
	} {
		labels = prometheus.Labels{"reason": reason}
		tell(counter, "dropped_datagrams_total", count, "Datagrams that were dropped.")
	}
}
