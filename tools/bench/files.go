package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/gg/internal/language"
)

// The readers expect this many files of this many lines, each of 40 bytes.
const smallFiles, smallLines = 2000, 25

// files times the arm's reader, which uses the SDK, beside its native_reader under the peer.
func files(arm *language.Registered, dir string) error {
	name := "reader" + arm.Extensions[0]
	ours, err := benchFile(arm, name)
	if err != nil {
		return without(arm, name)
	}
	theirs, theirsErr := benchFile(arm, "native_"+name)
	peer, err := loadPeer(arm, dir)
	if err := errors.Join(theirsErr, err, os.Mkdir(filepath.Join(dir, "small"), 0o700)); err != nil {
		return err
	}
	for i := range smallFiles {
		text := bytes.Repeat(fmt.Appendf(nil, "%39d\n", i), smallLines)
		if err := os.WriteFile(filepath.Join(dir, "small", fmt.Sprintf("%d.txt", i)), text, 0o600); err != nil {
			return err
		}
	}
	b := &bench{arm: arm, peer: peer}
	if b.box, err = openSandbox(arm, dir); err != nil {
		return err
	}
	defer b.box.Close()
	fmt.Printf("\n%s beside %s\n", arm.Name, peer.Name)
	return alternate(
		side{"SDK", func() error { return passed(b.turn(ours)) }},
		side{"native", func() error { return passed(peer.run(theirs)) }},
		20,
	)
}
