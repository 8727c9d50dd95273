package client

import "fmt"

// fate says what has become of the host.
func (c *Client) fate() string {
	name := c.seat(isHost).Name
	switch {
	case c.hostQuit && c.hostFailed:
		return name + "'s game has had a fault."
	case c.hostQuit:
		return name + " has quit."
	}
	return "The connection to " + name + " is lost."
}

func (c *Client) tellOfNewHost() {
	if host := c.seat(isHost); host != nil && c.cause != "" {
		c.tell(fmt.Sprintf("%s %s is the host now.", c.cause, host.Name))
		c.cause = ""
	}
}

func (c *Client) tell(hostChange string) {
	c.hostChange = hostChange
	c.hooks.Log.Info("new host", "news", hostChange)
}

func (c *Client) explainHostGone() string {
	successor := c.successor()
	switch {
	case c.hostQuit && c.CanTakeOver(), successor == nil:
		return c.fate() + " Looking for the next host..."
	case c.CanTakeOver():
		return c.fate() + " Either their game has crashed, or your own network is down. " +
			"You can wait, or host the game from where it stopped."
	}
	return fmt.Sprintf("%s When %s takes over, you will follow. If you do not, ask %[2]s for the new invite.",
		c.fate(), successor.Name)
}
