package api

import jsonpatch "gopkg.in/evanphx/json-patch.v4"

// Each copy in a JSON patch can double an object, so a server limits what they add. The
// patches of clients, webhooks and policies are all applied deep in upstream's code, where
// only this variable reaches. It is read with no lock, so it is set before anything runs.
func init() {
	if limit := &jsonpatch.AccumulatedCopySizeLimit; *limit <= 0 || *limit > MaxRequestBytes {
		*limit = MaxRequestBytes
	}
}
