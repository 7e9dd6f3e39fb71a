apiVersion: v1
kind: Service
metadata:
  name: tablero
spec:
  selector:
    app.kubernetes.io/name: tablero
  ports:
    - name: http
      port: 80
      targetPort: http
