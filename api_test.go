package admitsim

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// go doc shows neither the fields nor the methods of such an alias.
func TestNoExportedTypeIsAnAliasOfAnInternalOne(t *testing.T) {
	assert.Empty(t, internalAliases(t, os.DirFS(".")))

	const text = `package a
import ("m/internal/trace"; x "m/internal/other"; "m/pipeline")
type (Bad = trace.Step; Renamed = *x.T; Public = pipeline.Step; Opaque trace.Step; hidden = trace.Step)`
	files := fstest.MapFS{"a/a.go": {Data: []byte(text)}, "internal/a/a.go": {Data: []byte(text)}}
	assert.Equal(t, []string{"a.Bad", "a.Renamed"}, internalAliases(t, files))
}

// The engine cannot import pipeline, so the values that it records are written in package trace.
func TestPipelineNamesEveryValueThatTheEngineRecords(t *testing.T) {
	var recorded, named []string
	inspect(t, os.DirFS("."), func(dir string) bool { return dir == "pipeline" || dir == "internal/trace" }, func(file *ast.File, node ast.Node) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || len(spec.Values) != 1 {
			return
		}
		switch value := spec.Values[0].(type) {
		case *ast.BasicLit:
			if enum, ok := spec.Type.(*ast.Ident); ok && file.Name.Name == "trace" && value.Kind == token.STRING {
				recorded = append(recorded, enum.Name+"(trace."+spec.Names[0].Name+")")
			}
		case *ast.CallExpr:
			if file.Name.Name == "pipeline" {
				named = append(named, types.ExprString(value))
			}
		}
	})
	require.Contains(t, recorded, "Stage(trace.CEL)")
	assert.Subset(t, named, recorded)
}

func internalAliases(t *testing.T, module fs.FS) (found []string) {
	isPublic := func(dir string) bool { return !slices.Contains(strings.Split(dir, "/"), "internal") }
	inspect(t, module, isPublic, func(file *ast.File, node ast.Node) {
		spec, ok := node.(*ast.TypeSpec)
		if !ok || !spec.Assign.IsValid() || !spec.Name.IsExported() {
			return
		}
		for _, imported := range file.Imports {
			from, _ := strconv.Unquote(imported.Path.Value)
			name := path.Base(from)
			if imported.Name != nil {
				name = imported.Name.Name
			}
			if !isPublic(from) && strings.Contains(types.ExprString(spec.Type), name+".") {
				found = append(found, file.Name.Name+"."+spec.Name.Name)
			}
		}
	})
	return found
}

// inspect visits the syntax of the packages in some folders, without their tests.
func inspect(t *testing.T, module fs.FS, in func(dir string) bool, visit func(*ast.File, ast.Node)) {
	t.Helper()
	require.NoError(t, fs.WalkDir(module, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || !in(path.Dir(name)) {
			return err
		}
		text, err := fs.ReadFile(module, name)
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			visit(file, node)
		}
		return nil
	}))
}
