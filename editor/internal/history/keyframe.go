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
	codec  *codec
	packed func() []byte
	size   atomic.Int64 // once it is packed
}

// addKeyframe copies a frame, and packs it on the side: the game is waiting.
func (p *past) addKeyframe(f *world.Frame) {
	k, copied := &keyframe{at: p.last()}, f.Clone()
	if n := len(p.keyframes); n > 0 && p.keyframes[n-1].codec.library == f.Library() {
		k.codec = p.keyframes[n-1].codec
	} else {
		_, start := p.epochAt(k.at).LevelOf(f)
		k.codec = newCodec(start)
	}
	k.packed = sync.OnceValue(func() []byte {
		packed := k.codec.packer().EncodeAll(snapshot.Append(make([]byte, 0, copied.Size()), copied), nil)
		k.size.Store(int64(len(packed)))
		return append(make([]byte, 0, len(packed)), packed...) // The packer leaves room for the worst.
	})
	go k.packed()
	p.keyframes = append(p.keyframes, k)
}

func (k *keyframe) moment() Moment { return k.at }

func (k *keyframe) frame() (*world.Frame, error) {
	state, err := k.codec.unpacker().DecodeAll(k.packed(), nil)
	if err != nil {
		return nil, err
	}
	return snapshot.Restore(k.codec.library, state)
}

func (p *past) keyframeBytes() (size int) {
	for _, k := range p.keyframes {
		size += int(k.size.Load())
	}
	return size
}
