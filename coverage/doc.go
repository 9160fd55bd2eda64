// Package coverage answers the question "which of my rules has no test?".
//
// A [Recorder] follows any number of pipelines and their clusters. For each CEL rule,
// schema constraint and policy validation that they loaded, it records whether no
// request reached it, it only let requests through, or it refused one. Only the last
// shows that a test would notice if the rule were gone.
//
//	var recorder coverage.Recorder
//
//	func TestApp(t *testing.T) {
//		p := pipelinetest.New(t, pipeline.Load(pipeline.Files("config/crd")), recorder.Option())
//		...
//	}
//
//	func TestMain(m *testing.M) {
//		code := m.Run()
//		if err := recorder.Report().Require(90); err != nil {
//			fmt.Println(err)
//			code = 1
//		}
//		os.Exit(code)
//	}
//
// A [Report] writes itself as text, JSON, LCOV or one HTML page.
//
// # Limits
//
// Only what [pipeline.Load] loaded is followed, not a CRD or a policy that is seeded or
// that a client writes. The package leaves out a schema's types, numeric formats among
// them, the constraints that can refuse nothing, and the versions that are not served.
package coverage
