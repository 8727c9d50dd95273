package history

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"

	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

const keyframeBudget = 150_000_000 // bytes

// codec packs the frames of one level. Most of each is as it was at the start, and takes no room.
type codec struct {
	library  *world.Library
	packer   func() *zstd.Encoder
	unpacker func() *zstd.Decoder
}

func newCodec(start *world.Frame) *codec {
	dictionary := sync.OnceValue(func() []byte { return snapshot.Append(nil, start.Clone()) })
	return &codec{
		library: start.Library(),
		packer: sync.OnceValue(func() *zstd.Encoder { // Only a wrong option fails.
			// The window must reach back to the same place in the dictionary. The encoder takes twice that in memory.
			window := min(max(2<<bits.Len(uint(len(dictionary()))), 1<<21), 1<<23)
			packer, _ := zstd.NewWriter(nil, zstd.WithEncoderDictRaw(1, dictionary()), zstd.WithWindowSize(window),
				zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
			return packer
		}),
		unpacker: sync.OnceValue(func() *zstd.Decoder {
			unpacker, _ := zstd.NewReader(nil, zstd.WithDecoderDictRaw(1, dictionary()), zstd.WithDecoderConcurrency(2))
			return unpacker
		}),
	}
}

// keyframe is a whole frame, as a compressed snapshot.
type keyframe struct {
	at     Moment
	packed func() []byte
	size   atomic.Int64 // once it is packed

	// It keeps only these of its codec, so that the packer's megabytes are freed when the level is left.
	library  *world.Library
	unpacker func() *zstd.Decoder
}

// addKeyframe copies a frame, and packs it on the side: the game is waiting.
func (h *History) addKeyframe(f *world.Frame) {
	p := &h.past
	if h.codec == nil || h.codec.library != f.Library() {
		_, start := p.epochAt(p.last()).LevelOf(f)
		h.codec = newCodec(start)
	}
	k := &keyframe{at: p.last(), library: h.codec.library, unpacker: h.codec.unpacker}
	packer, copied := h.codec.packer, f.Clone()
	k.packed = sync.OnceValue(func() []byte {
		packed := packer().EncodeAll(snapshot.Append(make([]byte, 0, copied.Size()), copied), nil)
		k.size.Store(int64(len(packed)))
		return append(make([]byte, 0, len(packed)), packed...) // The packer leaves room for the worst.
	})
	go k.packed()
	p.keyframes = append(p.keyframes, k)
}

func (k *keyframe) moment() Moment { return k.at }

func (k *keyframe) frame() (*world.Frame, error) {
	state, err := k.unpacker().DecodeAll(k.packed(), nil)
	if err != nil {
		return nil, err
	}
	return snapshot.Restore(k.library, state)
}

func (p *past) keyframeBytes() (size int) {
	for _, k := range p.keyframes {
		size += int(k.size.Load())
	}
	return size
}
