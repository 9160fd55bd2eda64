// Package run runs the real kubectl and Helm under admitsim run.
package run
