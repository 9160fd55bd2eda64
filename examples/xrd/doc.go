// Package xrd is an example: a Crossplane XRD with a claim, tested as a CRD would be.
package xrd
