package report

import (
	"encoding/gob"
	"io"
	"strings"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// A Transcript is all that a child process had to report for one release. Both ends are
// the same program, so its encoding is no promise to anybody.
type Transcript struct {
	Entries []transcribed
	Remarks []check.Finding
	Asides  []string
}

// transcribed is an entry whose Data is already JSON.
type transcribed struct {
	Entry Entry
	JSON  string
}

// ReadTranscript reads what a report with Config.Transcribe wrote.
func ReadTranscript(r io.Reader) (t Transcript, err error) {
	err = gob.NewDecoder(r).Decode(&t)
	return t, err
}

type transcriber struct {
	Transcript
	out *stream
}

func (t *transcriber) entry(e Entry) error {
	data, err := textsafe.JSON(e.Data, "")
	e.Data = nil
	t.Entries = append(t.Entries, transcribed{e, data})
	return err
}

func (t *transcriber) remark(f check.Finding) { t.Remarks = append(t.Remarks, f) }

func (t *transcriber) close(summary) error {
	var encoded strings.Builder
	err := gob.NewEncoder(&encoded).Encode(t.Transcript)
	t.out.print(encoded.String())
	return err
}
