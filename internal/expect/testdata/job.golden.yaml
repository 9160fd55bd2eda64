# admitsim golden file, version 1
apiVersion: batch/v1
kind: Job
metadata:
  generateName: once-
  labels:
    batch.kubernetes.io/controller-uid: (ignored)
    batch.kubernetes.io/job-name: (ignored)
    controller-uid: (ignored)
    job-name: (ignored)
  name: (ignored)
  namespace: default
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: (ignored)
  suspend: false
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: (ignored)
        batch.kubernetes.io/job-name: (ignored)
        controller-uid: (ignored)
        job-name: (ignored)
    spec:
      containers:
      - image: web:1
        imagePullPolicy: IfNotPresent
        name: web
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status: {}
