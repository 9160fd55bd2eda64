// Package policy is an example: admission policies with parameters, and a webhook,
// tested together with the CRD that they guard.
package policy
