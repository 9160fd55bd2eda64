resources:
- store_v1_cache.yaml
- store_v2_cache.yaml
# +kubebuilder:scaffold:manifestskustomizesamples
