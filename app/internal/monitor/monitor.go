// Package monitor tells over HTTP how a server or a relay is: /metrics for Prometheus,
// and /healthz for a scheduler. It imports netplay.
package monitor

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"tumbledown/netplay"
)

// Serve answers on a listener until stop is called.
func Serve(listener net.Listener, server *netplay.Server, log *slog.Logger) (stop func()) {
	healthz := func(w http.ResponseWriter, _ *http.Request) { health(w, server.Rooms()) }
	return serve(listener, func(to chan<- prometheus.Metric) { collect(server, to) }, healthz, log)
}

func serve(
	listener net.Listener, metrics prometheus.CollectorFunc, healthz http.HandlerFunc, log *slog.Logger,
) (stop func()) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), metrics)
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", healthz)

	const patience = 10 * time.Second
	web := &http.Server{
		Handler: routes, ReadTimeout: patience, WriteTimeout: patience,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() { _ = web.Serve(listener) }() // It ends only when it is closed.
	log.Info("metrics", "address", listener.Addr().String())
	return func() { _ = web.Close() }
}

// health stays good while any room runs, as a restart would end the games in the others.
func health(w http.ResponseWriter, rooms []netplay.RoomStatus) {
	running := 0
	for _, room := range rooms {
		running += one(room.Err == nil)
	}
	if running == 0 {
		http.Error(w, "every room has ended", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintf(w, "ok: %d of %d rooms are running\n", running, len(rooms))
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func collect(server *netplay.Server, to chan<- prometheus.Metric) {
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
	var labels prometheus.Labels
	tell := func(kind prometheus.ValueType, name string, value float64, help string) {
		to <- prometheus.MustNewConstMetric(prometheus.NewDesc("tumbledown_"+name, help, nil, labels), kind, value)
	}
	sent, received, dropped := server.Traffic()
	tell(counter, "sent_bytes_total", float64(sent), "UDP payload sent.")
	tell(counter, "received_bytes_total", float64(received), "UDP payload received from connections.")
	tell(counter, "dropped_datagrams_total", float64(dropped),
		"Datagrams that reached no room: malformed, repeated, oversized, with a wrong key, or part of a flood.")
	for _, room := range server.Rooms() {
		labels = prometheus.Labels{"room": room.Invite.Room}
		present, worstPing := 0, time.Duration(0)
		for _, player := range room.Players {
			present += one(!player.Away)
			worstPing = max(worstPing, player.Ping)
		}
		tell(gauge, "room_up", float64(one(room.Err == nil)), "1 until a fault ends the room.")
		tell(gauge, "room_tick", float64(room.Tick), "The last confirmed tick.")
		tell(gauge, "room_players", float64(present), "Players who are playing.")
		tell(gauge, "room_players_away", float64(len(room.Players)-present),
			"Seats whose player is loading or has dropped.")
		tell(gauge, "room_spectators", float64(len(room.Spectators)), "Those who watch, with no seat.")
		tell(gauge, "room_worst_ping_seconds", worstPing.Seconds(), "The longest round trip of any player.")
		tell(counter, "room_joins_total", float64(room.Joins), "Seats given.")
		tell(counter, "room_rejoins_total", float64(room.Rejoins), "Seats taken back.")
		tell(counter, "room_desyncs_total", float64(room.Desyncs), "Checksums that a player found to differ.")
		tell(counter, "room_late_inputs_total", float64(room.LateInputs),
			"Inputs that came after their tick was confirmed.")
		tell(counter, "room_dropped_total", float64(room.Dropped),
			"Packets and messages that were malformed, repeated, out of range or not allowed.")
	}
}
