apiVersion: apps/v1
kind: Deployment
metadata:
  name: tablero
spec:
  # The autoscaler owns the number of replicas.
  selector:
    matchLabels:
      app.kubernetes.io/name: tablero
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: tablero
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "7100"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Five seconds to leave the balancer, and up to fifteen to finish requests.
      terminationGracePeriodSeconds: 25
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: tablero
          image: tablero:0.1.0 # Replace this with the name that you pushed.
          ports:
            - name: http
              containerPort: 7100
          env:
            - name: TABLERO_LOG_FORMAT
              value: json
            # In each lane. Long searches then leave one core of the limit to requests and short work.
            - name: TABLERO_SEARCH_THREADS
              value: "2"
          resources:
            requests:
              cpu: "1"
              memory: 128Mi
            limits:
              cpu: "3"
              memory: 384Mi
          readinessProbe:
            httpGet:
              path: /health
              port: http
            periodSeconds: 5
          livenessProbe:
            httpGet:
              path: /health
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            preStop:
              sleep:
                seconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
