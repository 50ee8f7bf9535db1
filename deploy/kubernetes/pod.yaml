# What the coordinator's pod and the workers' have in common, as a patch on both.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: any
spec:
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # On SIGTERM a worker hands its tasks back, and a coordinator commits its ledger.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: tiqtaq
          image: tiqtaq
          env:
            - name: TIQTAQ_TOKEN
              valueFrom:
                secretKeyRef: { name: tiqtaq, key: token }
          ports:
            - { name: http, containerPort: 8080 }
          volumeMounts:
            - { name: state, mountPath: /var/lib/tiqtaq }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
