# Workers for a PostgreSQL and a Temporal that you run already. It needs Kubernetes 1.29 or later. See docs/fleet.md.
apiVersion: v1
kind: Service
metadata:
  name: taskmill-worker
  labels: { app.kubernetes.io/name: taskmill-worker }
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: taskmill-worker }
  ports: [{ name: metrics, port: 9464 }]
---
# Each worker keeps its disk when its pod is replaced, as building its images again is slow.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: taskmill-worker
spec:
  replicas: 2
  serviceName: taskmill-worker
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: taskmill-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: taskmill-worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pod's first process then reaps what git leaves behind.
      shareProcessNamespace: true
      # The engine is privileged and runs strangers' code, so its nodes should run nothing else.
      nodeSelector: { taskmill/worker: 'true' }
      tolerations: [{ key: taskmill/worker, operator: Exists }]
      initContainers:
        # As a sidecar it starts before the worker, and stops only after the worker has removed its containers.
        - name: docker
          image: docker:28-dind
          restartPolicy: Always
          # Without "dockerd" first, the image would also listen on a port, which builds could reach.
          args: [dockerd, --host=unix:///run/engine/docker.sock]
          securityContext: { privileged: true }
          startupProbe:
            exec: { command: [docker, --host=unix:///run/engine/docker.sock, info] }
            periodSeconds: 2
            timeoutSeconds: 10
            failureThreshold: 60
          # One core and 4 GB for each slot.
          resources:
            requests: { cpu: '4', memory: 16Gi }
          volumeMounts:
            - { name: socket, mountPath: /run/engine }
            - { name: images, mountPath: /var/lib/docker }
      containers:
        - name: worker
          # Build it from infra/worker.Dockerfile, push it, and name it here.
          image: taskmill-worker
          # The engine reports all of the node's cores, so the slots are given.
          args: [worker, --slots, '4', --metrics, '0.0.0.0:9464']
          env: [{ name: DOCKER_HOST, value: 'unix:///run/engine/docker.sock' }]
          # DATABASE_URL, TEMPORAL_ADDRESS and GITHUB_TOKEN, and any proxy, mirror or disk budget.
          envFrom: [{ secretRef: { name: taskmill } }]
          ports: [{ name: metrics, containerPort: 9464 }]
          readinessProbe:
            httpGet: { path: /metrics, port: metrics }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          resources:
            requests: { cpu: 500m, memory: 2Gi }
          volumeMounts:
            - { name: socket, mountPath: /run/engine }
            - { name: state, mountPath: /var/lib/taskmill }
      volumes: [{ name: socket, emptyDir: {} }]
  volumeClaimTemplates:
    - metadata: { name: images }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 200Gi } }
    - metadata: { name: state }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 100Gi } }
---
# Builds share their pod's network. This keeps them from the rest of the cluster, and from private addresses.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: taskmill-worker
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: taskmill-worker }
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: metrics }]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    # PostgreSQL and Temporal. Add the port of any proxy or mirror on a private address.
    - ports: [{ port: 5432 }, { port: 7233 }]
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
