// Package manifest reads Kubernetes manifests as people have them, gives each object the JSON that
// kubectl would send, and finds the line on which any of its fields is written.
//
// A file is decoded to UTF-8 (text.go) and cut into sections of one document each (split.go). Each
// section is decoded (decode.go, convert.go) and its objects are written as JSON (objects.go).
// Positions take a second parse (layout.go), which is put off until somebody asks for one.
//
// docs/reference/manifests.md says what is read and what is refused.
package manifest
