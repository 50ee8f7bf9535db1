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
# The ledger. It outlives the Job, so a new Job resumes the solve.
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
# A Job, not a Deployment: a finished solve stays finished, with its table in the log.
apiVersion: batch/v1
kind: Job
metadata:
  name: coordinator
spec:
  backoffLimit: 10
  podReplacementPolicy: Failed # Two pods cannot share the ledger.
  podFailurePolicy:
    rules:
      - action: Ignore # A drained node is not a failure.
        onPodConditions: [{ type: DisruptionTarget }]
      - action: FailJob # Bad input does not get better by trying again. A crash is 134.
        onExitCodes: { operator: In, values: [2] }
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tiqtaq
        app.kubernetes.io/component: coordinator
    spec:
      restartPolicy: Never
      containers:
        - name: tiqtaq
          args:
            - coordinator
            - --listen=0.0.0.0:4222
            - --http=0.0.0.0:8080
            # What to solve:
            - --board=3x4
          ports:
            - { name: nats, containerPort: 4222 }
          resources:
            requests: { cpu: 500m, memory: 2Gi }
            limits: { memory: 2Gi }
      volumes:
        - name: state
          persistentVolumeClaim:
            claimName: coordinator
