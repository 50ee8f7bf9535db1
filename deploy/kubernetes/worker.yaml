apiVersion: v1
kind: Service
metadata:
  name: worker
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: tiqtaq
    app.kubernetes.io/component: worker
  ports:
    - { name: http, port: 8080, targetPort: http }
---
# A StatefulSet, so that a worker that restarts finds its memo again.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: worker
spec:
  serviceName: worker
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: tiqtaq
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tiqtaq
        app.kubernetes.io/component: worker
    spec:
      containers:
        - name: tiqtaq
          args:
            - worker
            - --nats=nats://coordinator:4222
            - --http=0.0.0.0:8080
            # Change these two together with the resources below.
            - --threads=2
            - --memory=4GiB
          resources:
            # A quarter over --memory, for the page cache of the memo's files.
            requests: { cpu: "2", memory: 5Gi }
            limits: { memory: 5Gi }
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 20Gi
