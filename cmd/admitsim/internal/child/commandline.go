package child

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

var (
	clusterFlags = []string{"--kubeconfig", "--kube-config", "--kuberc", "--server", "--kube-apiserver", "--master"}
	// shortServer are the programs whose -s is --server. That of Helm is --show-only.
	shortServer = []string{"kubectl", "oc"}
)

// OtherCluster returns the flag or the variable by which a command line chooses a cluster
// itself, or "". It looks inside each argument too, since that may be the script of sh -c.
func OtherCluster(args []string) string {
	var (
		previous string
		takesS   bool
	)
	for _, word := range words(args) {
		name, _, assigns := strings.Cut(word, "=")
		switch {
		case slices.Contains(clusterFlags, name), findsCluster(name) && (assigns || previous == "unset" || previous == "-u"):
			return name
		case filepath.Base(previous) == "env" && slices.Contains([]string{"-", "-i", "--ignore-environment"}, word):
			return "env " + word
		case takesS && strings.HasPrefix(word, "-s"):
			return "-s"
		case word == ";" || word == "--":
			takesS = false
		case slices.Contains(shortServer, strings.TrimSuffix(filepath.Base(word), ".exe")):
			takesS = true
		}
		previous = word
	}
	return ""
}

// commandEnds makes a word of each place where a shell starts another command.
var commandEnds = strings.NewReplacer("\\\n", " ", ";", " ; ", "\n", " ; ", "&", " ; ", "|", " ; ")

func words(args []string) []string {
	return strings.FieldsFunc(commandEnds.Replace(strings.Join(args, " ")), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\"'`()", r)
	})
}
