// Package released tests that a program written against a release still compiles.
package released
