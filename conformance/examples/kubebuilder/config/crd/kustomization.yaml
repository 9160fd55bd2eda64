resources:
- bases/store.example.com_caches.yaml
# +kubebuilder:scaffold:crdkustomizeresource

patches:
- path: patches/webhook_in_caches.yaml
# +kubebuilder:scaffold:crdkustomizewebhookpatch

configurations:
- kustomizeconfig.yaml
