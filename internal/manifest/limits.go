package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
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
	errAliasing  = errors.New("YAML aliases make up more of this document than kubectl allows")
	errExpansion = fmt.Errorf("YAML aliases expand the file by more than the limit of %d MiB", MaxAliasExpansion>>20)
	errTooDeep   = fmt.Errorf("nested deeper than the limit of %d levels", MaxDepth)
)

// ReadAll reads a stream of at most MaxFileSize. It joins the pieces only if all fit, so that
// refusing an endless stream takes no more memory than the limit.
func ReadAll(r io.Reader) ([]byte, error) { return readAtMost(r, MaxFileSize) }

// ReadFile reads a file or a pipe of at most limit bytes. Its error is an *Error.
func ReadFile(name string, limit int) ([]byte, error) { return readFrom(hostFS{}, name, limit) }

func readFrom(fsys fs.FS, name string, limit int) (data []byte, err error) {
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer opened.Close()
	if info, _ := opened.Stat(); info != nil && info.Size() > int64(limit) {
		return nil, fileError(name, tooLarge(limit))
	}
	if data, err = readAtMost(opened, limit); err != nil {
		return nil, fileError(name, err)
	}
	return data, nil
}

func tooLarge(limit int) error { return fmt.Errorf("larger than the limit of %d MiB", limit>>20) }

// CheckLimits is for YAML or JSON that another library is to parse. It returns nil for text that is within
// the limits, whatever else is wrong with it.
func CheckLimits(name string, data []byte) *Error {
	f, err := newFile(name, data)
	if err != nil { // the other library may be less strict about the encoding
		f = &file{name: name, text: normalize(strings.ToValidUTF8(string(data), ""))}
	}
	for _, s := range split(f) {
		value, err := s.decode()
		if err == nil {
			err = s.checkValues(value, nil)
		}
		for _, limit := range []error{errObjectTooLarge, errExpansion, errAliasing, errTooDeep} {
			if errors.Is(err, limit) {
				refusal, _ := errors.AsType[*Error](err)
				return refusal
			}
		}
	}
	return nil
}

func readAtMost(r io.Reader, limit int) ([]byte, error) {
	const firstPiece, largestPiece = 2 << 10, 1 << 20
	var pieces [][]byte
	for total, size := 0, firstPiece; ; size = min(2*size, largestPiece) {
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err := io.CopyN(piece, r, int64(size))
		pieces, total = append(pieces, piece.Bytes()), total+piece.Len()
		switch {
		case total > limit:
			return nil, tooLarge(limit)
		case errors.Is(err, io.EOF):
			return slices.Concat(pieces...), nil
		case err != nil:
			return nil, err
		}
	}
}
