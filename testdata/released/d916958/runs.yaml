- run: check -o json --cluster snapshot.yaml manifests.yaml
  exit: 1
  report: reports/check-cluster.json
  varies: [reason]
- run: check -o json --cluster snapshot.yaml --via helm --release-name shop --pods manifests.yaml
  exit: 1
  report: reports/check-helm.json
  varies: [reason]
- run: check -o json --via kubectl -l crd.yaml -k overlay
  exit: 1
  report: reports/check-overlay.json
  varies: [reason]
- run: check -o json --kubernetes 1.34,1.37 -l crd.yaml sample.yaml overlay/app.yaml
  exit: 1
  report: reports/check-releases.json
  varies: [reason]
- run: test -o json --cluster snapshot.yaml cluster.suite.yaml
  report: reports/test-cluster.json
- run: test -o json generated.suite.yaml
  report: reports/test-generated.json
- run: test -o json --update generated.suite.yaml
  report: reports/test-generated.json
- run: diff -o json --baseline baseline.yaml crd.yaml crd-next.yaml
  report: reports/diff-baseline.json
  varies: [summary, detail]
- run: lint -o json --baseline baseline.yaml crd-next.yaml
  report: reports/lint-baseline.json
  varies: [message]
- run: lint -o json --baseline baseline.yaml --update-baseline crd-next.yaml
  report: reports/lint-baseline-update.json
  varies: [message]
