package content

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/klauspost/compress/zstd"

	"tumbledown/netplay/internal/wire"
)

const dictionaryID, window = 1, 8 << 20

func pack(data, dictionary []byte) []byte {
	options := []zstd.EOption{
		zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true), zstd.WithWindowSize(window),
	}
	if dictionary != nil {
		options = append(options, zstd.WithEncoderDictRaw(dictionaryID, dictionary))
	}
	encoder, err := zstd.NewWriter(nil, options...)
	if err != nil {
		panic(err) // Only a wrong option fails.
	}
	return encoder.EncodeAll(data, nil)
}

// unpack stops at a limit, however small the input.
func unpack(packed, dictionary []byte, limit int) ([]byte, error) {
	options := []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(uint64(max(limit, window)))}
	if dictionary != nil {
		options = append(options, zstd.WithDecoderDictRaw(dictionaryID, dictionary))
	}
	decoder, err := zstd.NewReader(nil, options...)
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(packed, nil)
}

// Unpack returns the contents of an entry from what [Level.Packed] gave.
func Unpack(entry wire.Entry, packed []byte) ([]byte, error) {
	data, err := unpack(packed, nil, entry.Size)
	if err == nil && !fits(entry, data) {
		err = errors.New("it is not the file that was announced")
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", entry.Name, err)
	}
	return data, nil
}

func fits(entry wire.Entry, data []byte) bool {
	return len(data) == entry.Size && sha256.Sum256(data) == entry.Hash
}
