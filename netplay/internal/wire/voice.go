package wire

import "tumbledown/sim/cursor"

// EncodeVoice labels a voice packet with its speaker, as a room passes it on.
func EncodeVoice(speaker int, packet []byte) []byte {
	var out cursor.Writer
	out.Count(speaker)
	out.Append(packet)
	return out.Bytes
}

// DecodeVoice undoes [EncodeVoice], without copying the packet.
func DecodeVoice(labelled []byte) (speaker int, packet []byte, ok bool) {
	in := cursor.NewReader(labelled)
	speaker, packet = in.Count(MaxSpeakers-1), in.Rest()
	return speaker, packet, in.Require(len(packet) > 0 && len(packet) <= MaxVoice)
}
