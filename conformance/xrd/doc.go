// Package xrd compares what admitsim makes of an XRD with what Crossplane makes of it.
package xrd
