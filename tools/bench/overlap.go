package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"example.com/gg/gg"
	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/language"
	"example.com/gg/internal/outside/tools"
)

type (
	orderQuery struct {
		ID int `json:"id"`
	}
	order struct {
		Total int `json:"total"`
	}
)

func getOrder(_ context.Context, query orderQuery) (order, error) {
	if time.Sleep(300 * time.Millisecond); query.ID == 7 {
		return order{}, errors.New("no such order")
	}
	return order{10 * query.ID}, nil
}

// toolCaller is the gates' program that calls srv's get_order 48 times.
func toolCaller(arm *language.Registered) ([]byte, error) {
	path, err := installed.Path("packages/" + arm.ID + "/gates/overlap/tools" + arm.Extensions[0])
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// overlap times whole turns that make 48 calls of a slow tool, beside the same calls from native Go under the same bound.
func overlap(arm *language.Registered, dir string) error {
	source, err := toolCaller(arm)
	if err != nil {
		return err
	}
	box, err := gg.NewSandbox(gg.Options{
		Language: arm.ID, Workspace: dir, Libraries: []gg.Library{{Name: "srv", Tools: []gg.Tool{gg.NewTool("get_order", "Gets an order.", getOrder)}}},
	})
	if err != nil {
		return err
	}
	defer box.Close()
	fmt.Printf("\n%s\n", arm.Name)
	var want string
	native := side{"native", func() error {
		var calls sync.WaitGroup
		totals, slots := make([]string, 48), make(chan struct{}, tools.DefaultConcurrent)
		for id := range totals {
			calls.Go(func() {
				slots <- struct{}{}
				totals[id] = "failed"
				if got, err := getOrder(context.Background(), orderQuery{id}); err == nil {
					totals[id] = fmt.Sprint(got.Total)
				}
				<-slots
			})
		}
		calls.Wait()
		want = strings.Join(totals, " ")
		return nil
	}}
	turns := 0
	inGG := side{"gg", func() error {
		turns++ // Text of its own keeps each turn from any cache.
		result, err := box.Run(context.Background(), string(source)+strings.Repeat("\n", turns))
		if err == nil && (len(result.Views) != 1 || result.Views[0].Body != want) {
			err = fmt.Errorf("the program showed %v: %s", result.Views, result.Error)
		}
		return err
	}}
	return errors.Join(native.run(), alternate(inGG, native, 3))
}
