- run: test -o json every-key.suite.yaml
  report: reports/test.json
- run: test -o json --update every-key.suite.yaml
  report: reports/test.json
- run: test -o json failing.suite.yaml
  exit: 2
  report: reports/test-failing.json
  varies: [reason]
- run: test --coverage-json coverage.json every-key.suite.yaml
  writes: coverage.json
  report: reports/coverage.json
- run: check -o json -l crd.yaml -l policy.yaml --old sample.yaml --skip-unknown-kinds manifests.yaml
  exit: 1
  report: reports/check.json
  varies: [reason]
- run: check -o json -l crd.yaml --trace sample.yaml
  report: reports/check-trace.json
  varies: [detail, new]
- run: diff -o json crd.yaml crd-next.yaml --objects sample.yaml
  exit: 1
  report: reports/diff.json
  varies: [summary, detail]
- run: lint -o json crd-next.yaml
  exit: 1
  report: reports/lint.json
  varies: [message]
