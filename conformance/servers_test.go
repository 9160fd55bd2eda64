package conformance

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/rest"

	"github.com/admitsim/admitsim/conformance/compare"
	"github.com/admitsim/admitsim/conformance/realserver"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/internal/upstream"
)

// startReal returns a fresh real server, of the release that the subject answers as, which stops with the test.
func startReal(t *testing.T, flags ...string) *rest.Config {
	t.Helper()
	server, err := realserver.StartRelease(t.Context(), upstream.Current(), flags...)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	return server.Config
}

func newPair(t *testing.T, realConfig, subjectConfig *rest.Config, opts replay.Options) *compare.Pair {
	t.Helper()
	pair, err := compare.NewPair(realConfig, subjectConfig, opts)
	require.NoError(t, err)
	t.Cleanup(pair.Close)
	return pair
}

// moduleDir returns the folder of a required module in the module cache.
func moduleDir(t testing.TB, module string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", module).Output()
	require.NoError(t, err, "%s", output)
	var downloaded struct{ Dir string }
	require.NoError(t, json.Unmarshal(output, &downloaded))
	return downloaded.Dir
}

// A manifest is one document of a YAML file.
type manifest struct {
	*unstructured.Unstructured
	file string // relative to the folder that was read
}

// readManifests reads every YAML file under dir. It does not use admitsim's own reader, which is under test.
func readManifests(t *testing.T, dir string) []manifest {
	t.Helper()
	var manifests []manifest
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".yaml") {
			return err
		}
		for _, data := range readDocuments(t, filepath.Join(dir, name)) {
			object := &unstructured.Unstructured{}
			require.NoError(t, object.UnmarshalJSON(data), name)
			manifests = append(manifests, manifest{object, name})
		}
		return nil
	}))
	require.NotEmpty(t, manifests, dir)
	return manifests
}

func readDocuments(t *testing.T, path string) []json.RawMessage {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	var documents []json.RawMessage
	for decoder := yaml.NewYAMLToJSONDecoder(file); ; {
		var data json.RawMessage
		err := decoder.Decode(&data)
		if errors.Is(err, io.EOF) {
			return documents
		}
		require.NoError(t, err, path)
		if len(data) > 0 && string(data) != "null" {
			documents = append(documents, data)
		}
	}
}

func toJSON(t *testing.T, value any) json.RawMessage {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return data
}

// expect sends a step to both servers. They must agree, and give the verdict that the fixture was written for.
func expect(t *testing.T, pair *compare.Pair, admitted bool, step replay.Step) replay.Answer {
	t.Helper()
	answer, err := pair.Do(t.Context(), step)
	assert.NoError(t, err)
	assert.Equal(t, admitted, answer.Admitted(), "%s: the real server answered %d %s", step, answer.Code, answer.Message())
	return answer
}
