apiVersion: v1
kind: Service
metadata:
  name: coordinator
spec:
  selector:
    app.kubernetes.io/name: tiqtaq
    app.kubernetes.io/component: coordinator
  ports:
    - { name: nats, port: 4222, targetPort: nats }
    - { name: http, port: 8080, targetPort: http }
---
# The list and the ledgers. They outlive the pod, so a new pod carries on.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: coordinator
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: coordinator
spec:
  replicas: 1
  strategy: { type: Recreate } # Two pods cannot share the list.
  selector:
    matchLabels:
      app.kubernetes.io/name: tiqtaq
      app.kubernetes.io/component: coordinator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tiqtaq
        app.kubernetes.io/component: coordinator
    spec:
      containers:
        - name: tiqtaq
          args:
            - coordinator
            - --stay
            - --listen=0.0.0.0:4222
            - --http=0.0.0.0:8080
          ports:
            - { name: nats, containerPort: 4222 }
          resources:
            requests: { cpu: 500m, memory: 2Gi }
            limits: { memory: 2Gi }
      volumes:
        - name: state
          persistentVolumeClaim:
            claimName: coordinator
