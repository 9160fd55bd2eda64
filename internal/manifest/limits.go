package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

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

// ReadAll reads a stream of at most MaxFileSize. It joins the pieces only if all fit, so that
// refusing an endless stream takes no more memory than the limit.
func ReadAll(r io.Reader) ([]byte, error) {
	const firstPiece, largestPiece = 2 << 10, 1 << 20
	var pieces [][]byte
	for total, size := 0, firstPiece; ; size = min(2*size, largestPiece) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err := io.CopyN(piece, r, int64(size))
		pieces, total = append(pieces, piece.Bytes()), total+piece.Len()
		switch {
		case total > MaxFileSize:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return slices.Concat(pieces...), nil
		case err != nil:
			return nil, err
		}
	}
}
