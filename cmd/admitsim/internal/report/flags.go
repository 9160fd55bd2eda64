package report

import "strings"

var flagsForOptions = strings.NewReplacer(
	"pipeline.WithWebhookURL", "--webhook NAME=URL",
	"pipeline.WithWebhookService", "--webhook NAME=URL",
	"pipeline.WithWebhook", "--webhook NAME=URL",
	"pipeline.SkipWebhooks", "--skip-webhook NAME",
	"import github.com/admitsim/admitsim/builtin and add builtin.RBAC()", "leave out --rbac=false",
)

// WithFlags rewords an error of the library, which names the way out as a Go option.
func WithFlags(message string) string { return flagsForOptions.Replace(message) }
