package main

import (
	"errors"
	"fmt"
	"os"
	"sync"
)

// extraAgents is how many agents are added to find what one costs.
const extraAgents = 16

// agents reports the resident memory of idle agents, then times the right solutions shared between two agents, beside
// one agent that runs them all.
func (b *bench) agents() error {
	if _, _, err := b.turn(b.tasks[0].right); err != nil {
		return err
	}
	alone, err := residentMB()
	if err != nil {
		return err
	}
	var others []*bench
	for range extraAgents {
		other := *b
		if other.box, err = openSandbox(b.arm, b.peer.dir); err != nil {
			return err
		}
		defer other.box.Close()
		if _, _, err := other.turn(b.tasks[0].right); err != nil {
			return err
		}
		others = append(others, &other)
	}
	crowded, err := residentMB()
	if err != nil {
		return err
	}
	fmt.Printf("resident after one turn: %.1f MB; each further agent: %.2f MB\n", alone, (crowded-alone)/extraAgents)
	return alternate(
		side{"two agents", func() error { return share(b.tasks, b, others[0]) }},
		side{"one agent", func() error { return share(b.tasks, b) }},
		5,
	)
}

// share has each agent take the next task whenever it is free.
func share(tasks []task, agents ...*bench) error {
	queue := make(chan task, len(tasks))
	for _, t := range tasks {
		queue <- t
	}
	close(queue)
	errs := make([]error, len(agents))
	var working sync.WaitGroup
	for i, b := range agents {
		working.Go(func() {
			for t := range queue {
				if _, _, errs[i] = b.turn(t.right); errs[i] != nil {
					return
				}
			}
		})
	}
	working.Wait()
	return errors.Join(errs...)
}

func residentMB() (float64, error) {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var size, resident int
	_, err = fmt.Sscan(string(statm), &size, &resident)
	return float64(resident*os.Getpagesize()) / 1e6, err
}
