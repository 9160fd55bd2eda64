package main

import (
	"bytes"
	"io"

	"github.com/admitsim/admitsim/coverage"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/suite"
)

// A coverageFile is one format of the coverage report, and where a flag sends it.
type coverageFile struct {
	safefile.File
	flag   string
	format func(*coverage.Report, io.Writer) error
}

// chooseFiles refuses, before any case runs, the files that it would be a loss to write.
func (f *coverageFlags) chooseFiles(suites []*suite.Suite) error {
	for _, asked := range []struct {
		flag, path, what, mark string
		format                 func(*coverage.Report, io.Writer) error
	}{
		{"--coverage-json", f.json, "a coverage report in JSON", `\A\{\s*"formatVersion": ?\d+,\s*"requests":`, (*coverage.Report).WriteJSON},
		{"--coverage-lcov", f.lcov, "an LCOV report", `\A(# left out, since .*\n)*(TN:\nSF:|\z)`, (*coverage.Report).WriteLCOV},
		{"--coverage-html", f.html, "a coverage page", `\A<!DOCTYPE html>(?s:.*)<title>Rule coverage</title>`, (*coverage.Report).WriteHTML},
	} {
		if asked.path == "" {
			continue
		}
		file := safefile.File{Path: asked.path, Foreign: safefile.Marked(asked.what, asked.mark), Remedy: "give " + asked.flag + " another path"}
		for _, s := range suites {
			file.Inputs = append(file.Inputs, s.Files()...)
		}
		if err := file.Check(); err != nil {
			return err
		}
		for _, other := range f.files {
			if safefile.Same(other.Path, file.Path) && !file.IsStream() {
				return usagef("%s and %s name the same file", other.flag, asked.flag)
			}
		}
		f.files = append(f.files, coverageFile{file, asked.flag, asked.format})
	}
	return nil
}

func (f coverageFile) write(covered *coverage.Report) error {
	var content bytes.Buffer
	if err := f.format(covered, &content); err != nil {
		return err
	}
	return f.Write(content.Bytes())
}
