# The recorded steps at which admitsim differs from an older release. docs/differences.md
# tells users of each sort. TestReleases fails if a step here no longer differs.
- why: A field that only an older alpha had is unknown, so no manager owns it.
  ignore: [managedFields]
  releases: ["1.35"]
  steps: [releases/fields 2]
- why: The message names a line of the server's source.
  ignore: [message]
  releases: ["1.34"]
  steps: [builtin/services-that-change 29, crd/apply-subresources 19, crd/apply-subresources 20, crd/apply-subresources 24,
    crd/odd-requests 40, crd/odd-requests 42]
- why: A built-in kind is refused in other words, or with a cause given twice.
  ignore: [message, causes]
  releases: ["1.34", "1.35", "1.36"]
  steps: [builtin/access-reviews 10, builtin/pod-subresources 25, builtin/pod-subresources 26]
- why: The message quotes a Go struct, whose fields have changed.
  ignore: [message, causes]
  releases: ["1.34", "1.35"]
  steps: [releases/workload-gates 5, releases/workload-gates 7]
- why: A full range of addresses is reported without the Service's name.
  ignore: [message]
  releases: ["1.34", "1.35"]
  steps: [settings/small-ranges 12]
- why: A built-in kind is refused in other words.
  ignore: [message, causes]
  releases: ["1.34"]
  steps: [releases/pod-gates 11]
- why: The description of a column is today's.
  ignore: [description]
  releases: ["1.34", "1.35"]
  steps: [builtin/tables-and-selectors 6]
- why: Impersonating a group without a user is a 500 in 1.34, and a 400 since.
  ignore: [code]
  releases: ["1.34"]
  steps: [builtin/access-reviews 33]
- why: 1.34 writes a ResourceSlice's missing devices as null.
  ignore: [devices]
  releases: ["1.34"]
  steps: [releases/device-gates 6]
- why: The real server's controllers race to add a CRD's conditions, and here they came in another order.
  ignore: [conditions]
  releases: ["1.35"]
  steps: [wiring/crd-over-built-in-storage 1]
- why: The real server's repair loop raced with the update of a Service, and deleted the IPAddress that this read is for.
  ignore: [answer]
  releases: ["1.34", "1.35"]
  steps: [settings/dual-stack 11]
- why: The real server had not yet made the IPAddress of its own Service.
  ignore: [answer]
  releases: ["1.35"]
  steps: [settings/dual-stack 1]
