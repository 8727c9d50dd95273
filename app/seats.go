package app

import (
	"fmt"
	"strconv"

	"tumbledown/netplay"
)

type seatsFlag struct {
	Seats seats `placeholder:"N" help:"How many players a game holds, from 1 to 16 (default: 16). Others can watch."`
}

// seats is zero unless it was given.
type seats int

func (s *seats) UnmarshalText(text []byte) error {
	number, err := strconv.Atoi(string(text))
	if err != nil || number < 1 || number > netplay.MaxSeats {
		return fmt.Errorf("it must be a number from 1 to %d", netplay.MaxSeats)
	}
	*s = seats(number)
	return nil
}
