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
      volumes:
        - name: no-data
          emptyDir: {}
      containers:
        - name: tablero
          image: tablero:0.1.0 # Replace this with the name that you pushed.
          ports:
            - name: http
              containerPort: 7100
          env:
            - name: TABLERO_LOG_FORMAT
              value: json
            # Replicas must share one PostgreSQL, and never each keep an SQLite file. Without the secret, the image's
            # SQLite file lies on a read-only volume: matches get a 503, and every other route works.
            - name: TABLERO_DATABASE
              valueFrom:
                secretKeyRef:
                  name: tablero
                  key: database
                  optional: true
            # Without this, all players behind an ingress share the limits of one address. These are all the private
            # ranges. Replace them with the range of your ingress's pods, or any pod can claim to be any client.
            - name: TABLERO_TRUSTED_PROXIES
              value: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,fc00::/7
            # In each lane. Long searches then leave one core of the limit to requests and short work.
            - name: TABLERO_SEARCH_THREADS
              value: "2"
          resources:
            requests:
              cpu: "1"
              memory: 128Mi
            limits:
              cpu: "3"
              memory: 768Mi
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
          volumeMounts:
            - name: no-data
              mountPath: /data
              readOnly: true
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
