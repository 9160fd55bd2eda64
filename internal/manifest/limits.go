package manifest

import "fmt"

const (
	// MaxFileSize is the size of the largest file or stream that is read, in bytes.
	MaxFileSize = 256 << 20

	// MaxAliasExpansion is how many bytes YAML aliases may add to one file. An alias adds the text
	// of what it stands for, and eight bytes for each key and value in that.
	MaxAliasExpansion = 32 << 20

	// MaxDepth is how many mappings and lists may be nested in each other.
	MaxDepth = 1000
)

// nodeWeight makes empty values count towards MaxAliasExpansion.
const nodeWeight = 8

var (
	errTooLarge  = fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)
	errExpansion = fmt.Errorf("YAML aliases expand the file by more than the limit of %d MiB", MaxAliasExpansion>>20)
	errTooDeep   = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
)
