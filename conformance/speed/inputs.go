package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/pipeline"
)

// input is a CRD, alone in its folder, and an object that it admits.
type input struct {
	kind, crd, object string
	resource          schema.GroupVersionResource
}

func (b *bench) findInputs() {
	var gateway struct{ Dir string }
	check(json.Unmarshal(b.run(exec.Command("go", "mod", "download", "-json", "sigs.k8s.io/gateway-api")), &gateway))
	b.gatewayAPI = filepath.Join(gateway.Dir, "config/crd/standard")
	b.route = input{
		"HTTPRoute", b.write("route/crd.yaml", must(os.ReadFile(filepath.Join(b.gatewayAPI, "gateway.networking.k8s.io_httproutes.yaml")))),
		must(filepath.Abs("../testdata/bench/route.yaml")), schema.GroupVersionResource{Group: "gateway.networking.k8s.io", Version: "v1", Resource: "httproutes"},
	}
	b.app = input{
		"App", b.write("app/crd.yaml", must(os.ReadFile("../testdata/bench/app-crd.yaml"))),
		must(filepath.Abs("../testdata/bench/app.yaml")), schema.GroupVersionResource{Group: "platform.example.com", Version: "v1", Resource: "apps"},
	}
}

func (b *bench) write(name string, data []byte) string {
	path := filepath.Join(b.scratch, name)
	check(os.MkdirAll(filepath.Dir(path), 0o750))
	check(os.WriteFile(path, data, 0o600))
	return path
}

// copies writes the input's object under count names, each in its own file, and returns the folder.
func (b *bench) copies(in input, count int) string {
	next, folder := in.objects(), fmt.Sprintf("%s-%d", in.kind, count)
	for i := range count {
		b.write(fmt.Sprintf("%s/%05d.yaml", folder, i), must(yaml.Marshal(next())))
	}
	return filepath.Join(b.scratch, folder)
}

func read(path string) *unstructured.Unstructured {
	return must(pipeline.Files(path).Documents())[0].Object()
}

// objects returns a source of the input's object, under a new name each time.
func (in input) objects() func() *unstructured.Unstructured {
	template, n := read(in.object), 0
	return func() *unstructured.Unstructured {
		obj := template.DeepCopy()
		n++
		obj.SetName(fmt.Sprintf("object-%d", n))
		return obj
	}
}

func (in input) load(opts ...pipeline.Option) *pipeline.Pipeline {
	return must(pipeline.New(append(opts, pipeline.Load(pipeline.Files(in.crd)))...))
}

func (b *bench) admit(p *pipeline.Pipeline, r pipeline.Request) {
	check(must(p.Admit(b.ctx, r)).Err())
}

// run returns the output of a command that must succeed.
func (*bench) run(cmd *exec.Cmd) []byte {
	output, err := cmd.CombinedOutput()
	if err != nil {
		log.Panicf("%s: %v\n%s", cmd, err, output)
	}
	return output
}

var ruleMessage = regexp.MustCompile(`\bmessage: ['"]?\w`)

// uncached rewords the rules of a CRD, since what is compiled for one CRD is kept for any with the same rules.
func uncached(crd string) string {
	return ruleMessage.ReplaceAllString(crd, fmt.Sprint("${0}", time.Now().UnixNano()))
}
