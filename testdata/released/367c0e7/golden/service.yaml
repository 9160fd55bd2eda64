# admitsim golden file, version 1
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: default
spec:
  clusterIP: (ignored)
  clusterIPs: (ignored)
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - port: 80
    protocol: TCP
    targetPort: 80
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
