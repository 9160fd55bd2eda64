resources:
- platform_v1_app.yaml
