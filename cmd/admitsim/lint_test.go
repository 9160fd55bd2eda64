package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryCheckCanBeDisabled(t *testing.T) {
	source, err := os.ReadFile("../../lint/report.go")
	require.NoError(t, err)
	var declared []string
	for _, constant := range regexp.MustCompile(`Check = "(.*)"`).FindAllSubmatch(source, -1) {
		declared = append(declared, string(constant[1]))
	}
	assert.Equal(t, declared, checkNames)
}
