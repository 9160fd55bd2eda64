resources: [app.yaml]
namespace: default
namePrefix: prod-
