package main

import (
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// assets VARIABLE FLAG... runs admitsim envtest, and keeps the folder that it prints.
func assets(ts *testscript.TestScript, args []string) {
	ts.Check(ts.Exec("admitsim", append([]string{"envtest"}, args[1:]...)...))
	ts.Setenv(args[0], strings.TrimSuffix(ts.ReadFile("stdout"), "\n"))
}

// ports VARIABLE... sets each to a port that is free.
func ports(ts *testscript.TestScript, args []string) {
	for _, name := range args {
		socket, err := net.Listen("tcp", "127.0.0.1:0")
		ts.Check(err)
		defer socket.Close()
		ts.Setenv(name, strconv.Itoa(socket.Addr().(*net.TCPAddr).Port))
	}
}

// healthy URL waits until it answers with 200.
func healthy(ts *testscript.TestScript, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if response, err := http.Get(args[0]); err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK {
			return
		}
	}
	ts.Fatalf("%s is not healthy", args[0])
}

// expand TEMPLATE FILE writes a template with its variables filled in.
func expand(ts *testscript.TestScript, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}
