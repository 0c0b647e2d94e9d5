package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/gg/gg"
	"example.com/gg/internal/language"
)

// manyTools times the first turn that uses a module of 200 tools in a new sandbox, beside its next such turn. The first
// launch of all builds the module.
func manyTools(arm *language.Registered, dir string) error {
	source, err := toolCaller(arm)
	if err := errors.Join(err, os.Setenv("XDG_CACHE_HOME", dir+"/cache"), os.Mkdir(dir+"/work", 0o700)); err != nil {
		return err
	}
	type query struct {
		ID     int      `json:"id"`
		Name   string   `json:"name,omitempty"`
		Labels []string `json:"labels,omitempty"`
	}
	library := gg.Library{Name: "srv", Tools: []gg.Tool{
		gg.NewTool("get_order", "Gets an order.", func(context.Context, orderQuery) (order, error) { return order{}, nil }),
	}}
	for i := range 199 {
		library.Tools = append(library.Tools, gg.NewTool(fmt.Sprint("find_kind", i), "Finds one.", func(_ context.Context, q query) (query, error) { return q, nil }))
	}
	fmt.Printf("\n%s\n", arm.Name)
	s := newSeries()
	for launch := range 1 + 7**rounds {
		box, err := gg.NewSandbox(gg.Options{Language: arm.ID, Workspace: dir + "/work", Libraries: []gg.Library{library}})
		if err != nil {
			return err
		}
		var took [2]time.Duration
		for i := range took {
			start := time.Now()
			result, err := box.Run(context.Background(), string(source)+strings.Repeat("\n", 2*launch+i))
			if took[i] = time.Since(start); err != nil || !result.OK {
				return errors.Join(err, fmt.Errorf("the program gave %+v", result), box.Close())
			}
		}
		if err := box.Close(); err != nil {
			return err
		}
		if launch == 0 {
			s.addTime("first launch, first use", took[0])
			continue
		}
		s.addTime("first use", took[0])
		s.addTime("next use", took[1])
		s.add("ratio", took[0].Seconds()/took[1].Seconds())
	}
	return s.print(fmt.Sprintf("%d later launches", 7**rounds))
}
