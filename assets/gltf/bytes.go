package gltf

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/qmuntal/gltf"

	"tumbledown/sim/cursor"
)

func isGLB(file []byte) bool { return bytes.HasPrefix(file, []byte("glTF")) }

// splitGLB returns the JSON chunk of a binary glTF file, and its binary chunk if it has one.
func splitGLB(file []byte) (text, data []byte, err error) {
	const chunkHeader = 8
	in := cursor.NewReader(file)
	_, version, _ := in.Uint32(), in.Uint32(), in.Uint32() // between the magic and the file's length
	if in.Err() != nil {
		return nil, nil, errors.New("the file is cut short in its header")
	}
	if version != 2 {
		return nil, nil, fmt.Errorf("binary glTF version %d; export the model as glTF 2.0", version)
	}
	for in.Len() >= chunkHeader && data == nil {
		length, kind := in.Uint32(), string(in.Take(4))
		if int64(length) > int64(in.Len()) {
			return nil, nil, fmt.Errorf("the file is cut short: the chunk at byte %d has %d of its %d bytes",
				len(file)-in.Len()-chunkHeader, in.Len(), length)
		}
		switch body := in.Take(int(length)); kind {
		case "JSON":
			text = body
		case "BIN\x00":
			data = body
		}
	}
	if text == nil {
		return nil, nil, errors.New("the file has no JSON chunk")
	}
	return text, data, nil
}

func (l *loader) file(side *SideFile) ([]byte, error) {
	data, err := l.read(side)
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes-l.bytes {
		return nil, errTooLarge
	}
	l.bytes += len(data)
	return data, nil
}

var errTooLarge = fmt.Errorf("the model is past the limit of %d MiB", MaxBytes>>20)

// resolve returns the bytes of a data URI, or of a file beside the model.
func (l *loader) resolve(uri string, side SideFile) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, ok := strings.Cut(uri, ";base64,")
		data, err := base64.StdEncoding.DecodeString(encoded)
		if !ok || err != nil {
			return nil, errors.New("its data URI is not valid base64")
		}
		return data, nil
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // some exporters leave a file name's % as it is
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if first, _, _ := strings.Cut(name, "/"); first == "" || strings.HasSuffix(first, ":") {
		return nil, fmt.Errorf("uri %q is not a path relative to the model; keep the file beside it", uri)
	}
	side.Path = name
	return l.file(&side)
}

func (l *loader) buffer(index int) ([]byte, error) {
	return once(l.buffers, l.doc.Buffers, "buffers", index, func(b *gltf.Buffer) (data []byte, err error) {
		switch {
		case b.ByteLength > MaxBytes:
			err = errTooLarge
		case b.URI != "":
			data, err = l.resolve(b.URI, SideFile{IsBuffer: true, Length: b.ByteLength})
		case index == 0 && l.chunk != nil:
			data = l.chunk
		default:
			err = errors.New("it has neither a uri nor a binary chunk")
		}
		if err != nil {
			return nil, err
		}
		if b.ByteLength < 0 || b.ByteLength > len(data) {
			return nil, fmt.Errorf("byteLength is %d, but there are %d bytes", b.ByteLength, len(data))
		}
		return data[:b.ByteLength], nil
	})
}

// view returns the bytes of a buffer view, and its stride, which is 0 if its elements are packed.
func (l *loader) view(index int) (data []byte, stride int, err error) {
	if data, err = once(l.views, l.doc.BufferViews, "bufferViews", index, l.viewBytes); err != nil {
		return nil, 0, err
	}
	return data, l.doc.BufferViews[index].ByteStride, nil
}

// slice returns a part of a buffer.
func (l *loader) slice(buffer, offset, length int) ([]byte, error) {
	data, err := l.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || length > len(data)-offset {
		return nil, fmt.Errorf("%d bytes from %d do not fit in a buffer of %d", length, offset, len(data))
	}
	return data[offset:][:length], nil
}
