// Package released tests that a program which follows a release's manual and examples still compiles.
package released
