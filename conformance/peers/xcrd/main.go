// Xcrd reads XRDs of version v1 as a stream of JSON, and for each prints the list of the CRDs that
// Crossplane's package xcrd makes of it: that of the composite resource, and then that of the claim.
// A CRD that Crossplane refuses to make is left out.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	xpv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var xrd xpv1.CompositeResourceDefinition
		if err := in.Decode(&xrd); err != nil {
			log.Fatal(err)
		}
		var crds []*apiextensionsv1.CustomResourceDefinition
		// Each of Crossplane's two controllers works on a copy of its own.
		if crd, err := xcrd.ForCompositeResource(xrd.DeepCopy()); err == nil {
			crds = append(crds, crd)
		}
		if crd, err := xcrd.ForCompositeResourceClaim(xrd.DeepCopy()); err == nil {
			crds = append(crds, crd)
		}
		if err := out.Encode(crds); err != nil {
			log.Fatal(err)
		}
	}
}
