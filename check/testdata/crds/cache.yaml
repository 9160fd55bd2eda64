apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: caches.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Cache, plural: caches}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size:
                  type: integer
                  default: 1
                  maximum: 10
                  x-kubernetes-validations:
                    - {rule: self >= oldSelf, message: cannot shrink}
                endpoint:
                  type: string
                  maxLength: 63
