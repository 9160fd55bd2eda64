about: Strategic merge patch directives, and server-side apply on a Deployment, its status and its scale.
steps:
- verb: apply
  fieldManager: ci
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'app:1'}
      replicas: 2
- verb: apply
  fieldManager: ci
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'app:1'}
      replicas: 2
- verb: patch
  patchType: strategic
  patch:
    spec:
      template:
        spec:
          containers:
          - name: side
            image: side:1
            env:
            - {name: A, value: a}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      template:
        spec:
          $setElementOrder/containers:
          - {name: app}
          - {name: side}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      template:
        spec:
          containers:
          - {image: x}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      template:
        spec:
          containers:
          - name: side
            env:
            - {$patch: replace}
            - {name: B, value: b}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      template:
        spec:
          containers:
          - {name: side, $patch: delete}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      template:
        spec:
          containers:
          - {name: app, $patch: other}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      strategy: {type: Recreate}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      strategy:
        $retainKeys: [type]
        type: Recreate
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    metadata:
      finalizers: [example.com/a, example.com/b]
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    metadata:
      $deleteFromPrimitiveList/finalizers: [example.com/a]
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec: {replicaz: 1}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec: {replicaz: 1}
  fieldValidation: Strict
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      template:
        spec:
          containers:
          - {name: only}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: json
  patch:
  - {op: remove, path: /spec/absent}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: apply
  fieldManager: bot
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      template:
        spec:
          containers:
          - {name: app, image: 'app:2'}
- verb: apply
  force: true
  fieldManager: bot
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      template:
        spec:
          containers:
          - {name: app, image: 'app:2'}
- verb: apply
  fieldManager: bot
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicaz: 1}
- verb: apply
  fieldManager: bot
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: many}
- verb: apply
  fieldManager: bot
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      template:
        spec:
          containers:
          - {name: a, image: a}
          - {name: a, image: b}
- verb: apply
  subresource: status
  fieldManager: controller
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 9}
    status: {replicas: 2, readyReplicas: 1}
- verb: apply
  subresource: status
  fieldManager: controller
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    status: {replicas: 1, readyReplicas: 2}
- verb: apply
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 5}
  subresource: scale
  fieldManager: autoscaler
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: apply
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 5}
  force: true
  subresource: scale
  fieldManager: autoscaler
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: apply
  force: true
  fieldManager: ci
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'app:1'}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: -1}
  subresource: scale
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: create
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'app:1'}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 3}
  subresource: scale
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {replicas: 3}
  subresource: status
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
- verb: get
  subresource: scale
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
- verb: delete
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
- verb: create
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'app:1'}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 3}
  subresource: scale
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {replicas: 3}
  subresource: status
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
- verb: get
  subresource: scale
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
- verb: delete
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
- verb: create
  object:
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: web}
    spec:
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'app:1'}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 3}
  subresource: scale
  object:
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {replicas: 3}
  subresource: status
  object:
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: web}
- verb: get
  subresource: scale
  object:
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: web}
- verb: delete
  object:
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: web}
- verb: create
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: once}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: app, image: 'app:1'}
- verb: delete
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: once}
- verb: delete
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    metadata: {finalizers: null}
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
