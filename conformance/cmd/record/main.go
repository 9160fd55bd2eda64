// Command record writes the real server's answers beside each case that it is given.
//
//	go run ./cmd/record ../testdata/cases/crd/new-case.yaml
//
// Its arguments are case files or folders of them. It starts the servers
// itself, so an answer cannot be recorded from anything else.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := record(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(1)
	}
}

func record(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return errors.New("name the case files to record, or their folders")
	}
	var cases []*replay.Case
	for _, arg := range args {
		paths, err := replay.Find(arg)
		if err != nil {
			return err
		}
		for _, path := range paths {
			c, err := replay.Load(path)
			if err != nil {
				return err
			}
			cases = append(cases, c)
		}
	}
	for _, c := range cases {
		answers, err := realserver.Run(ctx, c)
		if err != nil {
			return err
		}
		if err := c.Record(answers); err != nil {
			return err
		}
		fmt.Printf("%s: %d steps recorded\n", c.Name, len(answers))
	}
	return nil
}
