// Package wav reads and writes WAV files. Of the project, it imports only safefile.
package wav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"golang.org/x/image/riff"

	"tumbledown/internal/safefile"
)

// Rate is that of decoded samples, in Hz.
const Rate = 48000

// The limits of a file.
const (
	MaxBytes                = 64 << 20
	maxSeconds              = 300
	lowestRate, highestRate = 4000, 384000
)

// The format tags.
const (
	tagInteger    = 1
	tagFloat      = 3
	tagExtensible = 0xfffe
)

var compressions = map[uint16]string{2: "ADPCM", 6: "A-law", 7: "µ-law", 0x11: "IMA ADPCM", 0x31: "GSM", 0x55: "MP3"}

// format is the start of the "fmt " chunk.
type format struct {
	Tag, Channels        uint16
	Rate, BytesPerSecond uint32
	FrameBytes, Bits     uint16
}

// ReadFile reads a file and decodes it.
func ReadFile(name string) (samples []float32, err error) {
	data, err := safefile.Read(name, MaxBytes)
	if err == nil {
		samples, err = Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return samples, nil
}

// Decode returns a file's sound as one channel at [Rate], from −1 to 1. Its errors leave the naming to the caller.
func Decode(file []byte) ([]float32, error) {
	if len(file) > MaxBytes {
		return nil, fmt.Errorf("the file is past the limit of %d MiB", MaxBytes>>20)
	}
	f, data, err := split(file)
	if err != nil {
		return nil, err
	}
	read, err := f.reader()
	if err != nil {
		return nil, err
	}
	width, frames := int(f.FrameBytes/f.Channels), len(data)/int(f.FrameBytes)
	switch {
	case frames == 0:
		return nil, errors.New("this WAV file holds no sound")
	case frames > maxSeconds*int(f.Rate):
		return nil, fmt.Errorf("the sound is past the limit of %d minutes", maxSeconds/60)
	}
	mono := make([]float32, frames)
	for i := range mono {
		for range f.Channels {
			if sample := read(data); !math.IsNaN(sample) {
				mono[i] += float32(min(max(sample, -1), 1)) / float32(f.Channels)
			}
			data = data[width:]
		}
	}
	return resample(mono, int(f.Rate)), nil
}

// split finds a file's format and its samples.
func split(file []byte) (f format, data []byte, err error) {
	if len(file) < 12 || string(file[:4]) != "RIFF" || string(file[8:12]) != "WAVE" {
		return f, nil, errors.New("this is not a WAV file; export it as one, with 16-bit PCM")
	}
	// A program that writes to a pipe cannot go back to fill in the lengths,
	// so the file's own end is trusted over them.
	rest := bytes.NewReader(file[8:])
	_, chunks, err := riff.NewListReader(math.MaxUint32, rest)
	for err == nil {
		var id riff.FourCC
		var length uint32
		id, length, _, err = chunks.Next()
		read := file[:len(file)-rest.Len()]
		body := file[len(read):][:min(int64(length), int64(rest.Len()))]
		switch {
		case string(id[:]) == "fmt ":
			_, err = binary.Decode(body, binary.LittleEndian, &f)
			if f.Tag == tagExtensible && len(body) >= 26 {
				f.Tag = binary.LittleEndian.Uint16(body[24:]) // the start of its sub-format's GUID
			}
		case string(id[:]) == "data":
			return f, body, nil
		case bytes.HasSuffix(read, []byte("data\xff\xff\xff\xff")): // a length that the reader refuses
			return f, file[len(read):], nil
		}
	}
	return f, nil, errors.New("this WAV file is damaged, or cut off before its samples")
}

// reader returns what reads the sample at the start of some bytes.
func (f format) reader() (func([]byte) float64, error) {
	const advice = "export it with 16-bit PCM"
	if f.Tag != tagInteger && f.Tag != tagFloat {
		name, known := compressions[f.Tag]
		if !known {
			name = fmt.Sprintf("format %#x", f.Tag)
		}
		return nil, fmt.Errorf("its samples are in %s, which cannot be played; %s", name, advice)
	}
	if f.Rate < lowestRate || f.Rate > highestRate {
		return nil, fmt.Errorf("its rate is %d Hz, and the limits are %d and %d", f.Rate, lowestRate, highestRate)
	}
	width := (int(f.Bits) + 7) / 8
	switch {
	case f.Channels == 0 || int(f.FrameBytes) != width*int(f.Channels):
		return nil, fmt.Errorf("this WAV file is damaged: %d channels of %d bits do not make frames of %d bytes",
			f.Channels, f.Bits, f.FrameBytes)
	case f.Tag == tagFloat && width == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }, nil
	case f.Tag == tagFloat && width == 8:
		return func(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }, nil
	case f.Tag == tagInteger && width == 1: // the one unsigned depth
		return func(b []byte) float64 { return float64(b[0])/128 - 1 }, nil
	case f.Tag == tagInteger && width >= 2 && width <= 4:
		return func(b []byte) float64 {
			var widened [4]byte
			copy(widened[4-width:], b)
			return float64(int32(binary.LittleEndian.Uint32(widened[:]))) / (1 << 31)
		}, nil
	}
	return nil, fmt.Errorf("its samples have %d bits, which cannot be played; %s", f.Bits, advice)
}

// Header returns what comes before so many bytes of 16-bit samples in a file.
func Header(rate, channels int, length uint32) []byte {
	f := format{tagInteger, uint16(channels), uint32(rate), uint32(2 * channels * rate), uint16(2 * channels), 16}
	header := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+length)
	// Its size is fixed.
	header, _ = binary.Append(append(header, "WAVEfmt \x10\x00\x00\x00"...), binary.LittleEndian, f)
	return binary.LittleEndian.AppendUint32(append(header, "data"...), length)
}

// AppendSamples appends samples from −1 to 1 as 16-bit ones.
func AppendSamples(file []byte, samples []float32) []byte {
	for _, sample := range samples {
		file = binary.LittleEndian.AppendUint16(file, uint16(int16(math.Round(32767*float64(min(max(sample, -1), 1))))))
	}
	return file
}
