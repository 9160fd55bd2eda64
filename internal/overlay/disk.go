package overlay

import (
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// A use says what kustomize does with a file.
type use int

const (
	// asYAML is for a file that we know nothing of, such as a patch.
	asYAML use = iota
	// asItIs is for one that is within its limits.
	asItIs
	asSecretFile
	asSecretEnv
)

// disk is the files as kustomize sees them. All that it reads passes through here, so the
// limits hold for every way in which a kustomization can name a file.
type disk struct {
	filesys.FileSystem
	decrypts bool
	// uses and made, which has the files that are not on the disk, go by the files' identities.
	uses map[string]use
	made map[string][]byte

	// refusal is kept since kustomize rewords or drops the errors of a read.
	refusal error
}

func (d *disk) ReadFile(path string) ([]byte, error) {
	identity := safefile.Identity(path)
	if data, ok := d.made[identity]; ok {
		return data, nil
	}
	if !d.Exists(path) || d.IsDir(path) { // kustomize finds out what a path is by reading it
		return nil, fs.ErrNotExist
	}
	limit, use := manifest.MaxFileSize, d.uses[identity]
	if use == asSecretFile || use == asSecretEnv {
		limit = api.MaxRequestBytes
	}
	data, err := manifest.ReadFile(safefile.Shortest(path), limit)
	switch {
	case err != nil:
	case use == asYAML:
		if refusal := manifest.CheckLimits(safefile.Shortest(path), data); refusal != nil {
			err = refusal
		}
	case use == asSecretEnv:
		data = maskBadKeys(filepath.Base(path), d.decryptEnv(data))
	case use == asSecretFile && d.decrypts && sopsMAC.Match(data):
		data = []byte(encrypted)
	}
	if err != nil && d.refusal == nil {
		d.refusal = err
	}
	return data, err
}

// maskBadKeys is for an env file with a line that makes no valid key, which the server would quote
// in its refusal. Such a line is part of a value, such as a private key. So may be any other line
// without a value of its own. Each gets a key that is as invalid, and that says where it is.
func maskBadKeys(name string, data []byte) []byte {
	var masked []byte
	lines, anyBad := strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n"), false
	for i, line := range lines {
		entry := strings.TrimSuffix(strings.TrimLeft(line, " \t"), "\r")
		key, value, _ := strings.Cut(entry, "=")
		if key != "" && key[0] != '#' {
			bad := len(validation.IsConfigMapKey(key)) > 0
			if anyBad = anyBad || bad; bad || strings.Trim(value, `="'`) == "" {
				line = fmt.Sprintf("%s (line %d of %s)=", manifest.Masked, i+1, name)
			}
		}
		masked = append(append(masked, line...), '\n')
	}
	if !anyBad {
		return data
	}
	return masked
}

// encrypted stands for a value that Flux would decrypt before it builds.
const encrypted = "ENC[]"

var (
	sopsMAC   = regexp.MustCompile(`(?m)^\s*("?mac"?\s*[:=]|sops_mac=)\s*"?ENC\[`)
	sopsEntry = regexp.MustCompile(`(?m)^sops_.*`)
	sopsValue = regexp.MustCompile(`(?m)=ENC\[.*\]`)
)

// decryptEnv leaves of an env file that SOPS has encrypted what a decrypted one has too.
func (d *disk) decryptEnv(data []byte) []byte {
	if !d.decrypts || !bytes.Contains(data, []byte("sops_mac=ENC[")) {
		return data
	}
	return sopsValue.ReplaceAll(sopsEntry.ReplaceAll(data, nil), []byte("="+encrypted))
}
