package store

import "slices"

// SortKeys sorts keys by their bits from one up, with room that it is lent. It is a radix sort that
// passes over the bytes in which no two differ, so it is quick for keys made of small numbers.
func SortKeys[K ~uint64](keys []K, lowestBit uint, room *[]K) {
	const few = 128
	if len(keys) < few {
		slices.Sort(keys)
		return
	}
	var differing K
	for _, key := range keys {
		differing |= key ^ keys[0]
	}
	Resize(room, len(keys))
	from, to := keys, *room
	for shift := lowestBit; shift < 64; shift += 8 {
		if uint8(differing>>(shift&63)) == 0 {
			continue
		}
		var places [256]int32
		for _, key := range from {
			places[uint8(key>>(shift&63))]++
		}
		var start int32
		for digit, count := range places {
			places[digit] = start
			start += count
		}
		for _, key := range from {
			place := &places[uint8(key>>(shift&63))]
			to[*place] = key
			*place++
		}
		from, to = to, from
	}
	copy(keys, from)
}
