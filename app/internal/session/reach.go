package session

import (
	"fmt"
	"net/netip"

	"tumbledown/app/internal/lan"
	"tumbledown/netplay"
)

// reach is from how far an invite's addresses can be reached, as far as the host can tell by looking at them.
type reach uint8

const (
	thisMachine reach = iota
	localNetwork
	ipv6Only
	anywhere
)

func reachOf(invite netplay.Invite) (widest reach) {
	for _, text := range invite.Addresses() {
		address, err := netip.ParseAddrPort(text)
		switch scope := lan.ScopeOf(address.Addr()); {
		case err != nil: // It is a name, and whoever chose that knows where it leads.
			return anywhere
		case scope == lan.Internet && address.Addr().Is4():
			return anywhere
		case scope == lan.Internet:
			widest = ipv6Only
		case scope == lan.LocalNetwork:
			widest = max(widest, localNetwork)
		}
	}
	return widest
}

// Caveat returns a sentence if an invite will not work from everywhere, and otherwise "".
func Caveat(invite netplay.Invite) string {
	if invite.Relay != "" {
		return ""
	}
	return [...]string{
		thisMachine:  "This invite works on this machine only.",
		localNetwork: "This invite works on the local network only.",
		ipv6Only:     "From other networks, this invite works only by IPv6, and if the firewall lets it.",
		anywhere:     "",
	}[reachOf(invite)]
}

// WhoCanJoin tells a host that in plain words, and reports whether it is friends anywhere.
func (m *Manager) WhoCanJoin() (words string, fromAnywhere bool) {
	return whoCanJoin(&m.Status, m.Forwarded().IsValid())
}

func whoCanJoin(status *netplay.Status, forwarded bool) (words string, fromAnywhere bool) {
	invite := status.Invite
	switch {
	case status.RelayErr != nil:
		words = fmt.Sprintf("For now, %v. ", status.RelayErr)
	case invite.Relay != "" && reachOf(netplay.Invite{Address: invite.Relay}) != anywhere:
		if !forwarded {
			return "Friends can join if they can reach the relay " + invite.Relay + ", which not everyone can.", false
		}
	case invite.Relay != "":
		return "Friends anywhere can join, through the relay " + invite.Relay + ".", true
	}
	if forwarded {
		return words + "Friends anywhere can join: your router lets them in while you host.", true
	}
	widest := reachOf(invite)
	return words + [...]string{
		thisMachine:  "Only games on this computer can join.",
		localNetwork: "Only friends on your own network can join.",
		ipv6Only: "Friends on your own network can join. " +
			"Others can only if they have IPv6, and your router's firewall lets them in.",
		anywhere: fmt.Sprintf("Friends anywhere can join, if your firewall lets in UDP port %d.",
			status.Listening.Port()),
	}[widest], widest == anywhere
}
