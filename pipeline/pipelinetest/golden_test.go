package pipelinetest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

// goldenFile returns a name in a new folder, with updating switched off.
func goldenFile(t *testing.T) string {
	t.Setenv(updateVariable, "")
	return filepath.Join(t.TempDir(), "new", "app.yaml")
}

func update(t *testing.T, want pt.Expectation, result *pipeline.Result) {
	t.Helper()
	pt.UpdateGolden(true)
	defer pt.UpdateGolden(false)
	require.NoError(t, want.Check(result))
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(data)
}

func TestGoldenIsWrittenAndRead(t *testing.T) {
	file, p := goldenFile(t), apps(t)
	want := pt.Allowed(pt.Golden(file, "spec.image"))
	generated := func(spec string) *pipeline.Result {
		return pt.Admit(t, p, pipeline.Create(appWith("{generateName: web-}", spec)))
	}
	const extra = `extra: {big: 9223372036854775807, word: "no", octal: "0755", day: "2020-01-01", lines: "a\n b\n"}`
	result := generated("{name: web, image: a, " + extra + "}")

	assert.ErrorContains(t, want.Check(result), "there is no such file")
	assert.NoFileExists(t, file)

	update(t, want, result)
	assert.Equal(t, `# admitsim golden file, version 1
apiVersion: example.com/v1
kind: App
metadata:
  generateName: web-
  name: (ignored)
  namespace: default
spec:
  extra:
    big: 9223372036854775807
    day: "2020-01-01"
    lines: |
      a
       b
    octal: "0755"
    word: "no"
  image: (ignored)
  name: web
  replicas: 3
  tier: bronze
`, read(t, file))
	assert.NoError(t, want.Check(generated("{name: web, image: b, "+extra+"}")))

	err := want.Check(generated("{name: web, replicas: 4, limits: {cpu: 1}, " + extra + "}"))
	assert.ErrorContains(t, err, `
    got:  spec.image is not set, and should be "(ignored)"
          spec.limits = {"cpu":1}, which is not wanted
          spec.replicas = 4, and should be 3
          (to write the file, run ADMITSIM_UPDATE_GOLDEN=1 go test, or admitsim test --update)`)
}

func TestGoldenFilesAsPeopleHaveThem(t *testing.T) {
	file, result := goldenFile(t), pt.Admit(t, apps(t), create("{name: web}"))
	require.NoError(t, os.Mkdir(filepath.Dir(file), 0o777))
	want := pt.Allowed(pt.Golden(file))
	const export = "# from a cluster\r\napiVersion: example.com/v1\r\nkind: App\r\n" +
		"metadata: {name: web, namespace: default, uid: a-b, generation: 7}\r\nspec: {tier: bronze, replicas: 3, name: web}\r\n"

	require.NoError(t, os.WriteFile(file, []byte(export), 0o666))
	assert.NoError(t, want.Check(result))
	update(t, want, result)
	assert.Equal(t, export, read(t, file), "a file that matches is left alone")

	t.Setenv(updateVariable, "1")
	for text, message := range map[string]string{
		"# admitsim golden file, version 2\n" + export: `is of version "2"`,
		export + "---\n" + export:                      "holds 2 objects",
		"notes: []":                                    "has no apiVersion",
	} {
		require.NoError(t, os.WriteFile(file, []byte(text), 0o666))
		assert.ErrorContains(t, want.Check(result), message)
		assert.Equal(t, text, read(t, file), "what is no golden file is not overwritten")
	}
}

func TestUpdateVariable(t *testing.T) {
	file, result := goldenFile(t), pt.Admit(t, apps(t), create("{name: web}"))
	want := pt.Allowed(pt.Golden(file))

	t.Setenv(updateVariable, "please")
	assert.ErrorContains(t, want.Check(result), "must be 1 or 0")
	t.Setenv(updateVariable, "0")
	assert.ErrorContains(t, want.Check(result), "no such file")
	t.Setenv(updateVariable, "1")
	assert.NoError(t, want.Check(result))
	assert.FileExists(t, file)
}

func TestUpdateSparesTheRequestsOwnFiles(t *testing.T) {
	const export = "{apiVersion: example.com/v1, kind: App, metadata: {name: web, namespace: default, uid: a-b}, spec: {name: web, image: old}}"
	file := filepath.Join(t.TempDir(), "export.yaml")
	require.NoError(t, os.WriteFile(file, []byte(export), 0o666))
	t.Setenv(updateVariable, "1")
	p, want := apps(t), pt.Allowed(pt.Golden(file))

	result := pt.Admit(t, p, pipeline.Update(pipeline.Files(file), appWith("{name: web}", "{name: web}")))
	assert.ErrorContains(t, want.Check(result), "which this run reads")
	assert.Equal(t, export, read(t, file))

	assert.NoError(t, want.Check(pt.Admit(t, p, create("{name: web}"))))
	assert.NotContains(t, read(t, file), "image")
}
