# A standing coordinator and its workers. Make the namespace and the Secret first: see docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: tiqtaq

resources:
  - namespace.yaml
  - coordinator.yaml
  - worker.yaml

patches:
  - path: pod.yaml
    target:
      kind: Deployment|StatefulSet

images:
  # Build deploy/Dockerfile, push it, and name it here.
  - name: tiqtaq
    newName: tiqtaq
    newTag: local

replicas:
  - name: worker
    count: 4
