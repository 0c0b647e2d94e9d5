package checkpoint

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"io"
	"os"
)

// A file of frames is a series of values, each after its length. They are in gob, as JSON would alter a name that is not UTF-8.
const lengthSize = 8

func appendFrame(file *os.File, value any) error {
	frame := bytes.NewBuffer(make([]byte, lengthSize))
	if err := gob.NewEncoder(frame).Encode(value); err != nil {
		return err
	}
	binary.LittleEndian.PutUint64(frame.Bytes(), uint64(frame.Len()-lengthSize))
	_, err := file.Write(frame.Bytes())
	return err
}

// readFrames passes over an unfinished last frame, and returns the size of the rest.
func readFrames[T any](file *os.File) (values []T, whole int64, err error) {
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, 0, err
	}
	for len(data) >= lengthSize {
		size, rest := binary.LittleEndian.Uint64(data), data[lengthSize:]
		if size > uint64(len(rest)) {
			break
		}
		var value T
		if err := gob.NewDecoder(bytes.NewReader(rest[:size])).Decode(&value); err != nil {
			return nil, 0, fmt.Errorf("%s is damaged: %w", file.Name(), err)
		}
		values, whole, data = append(values, value), whole+lengthSize+int64(size), rest[size:]
	}
	return values, whole, nil
}
