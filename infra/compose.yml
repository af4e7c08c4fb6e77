# PostgreSQL, Temporal with its UI, and a worker on this host's Docker engine. See docs/fleet.md.
name: taskmill

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: taskmill
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one of letters and digits}
    # Each worker holds up to ten connections.
    command: ['-c', 'max_connections=500']
    shm_size: 1g
    ports: ['${LISTEN_ON:-127.0.0.1}:5432:5432']
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: ['CMD', 'pg_isready', '--host=127.0.0.1', '--username=taskmill']
      interval: 5s
    restart: unless-stopped

  # The development server will do, as it holds only work in flight: "taskmill resume" rebuilds that from PostgreSQL.
  temporal:
    image: temporalio/temporal:latest
    # Priority holds only within a partition of a task queue.
    command: >-
      server start-dev --ip 0.0.0.0 --db-filename /data/temporal.db
      --dynamic-config-value matching.numTaskqueueReadPartitions=1
      --dynamic-config-value matching.numTaskqueueWritePartitions=1
    # A new volume is root's.
    user: root
    ports: ['${LISTEN_ON:-127.0.0.1}:7233:7233', '127.0.0.1:8233:8233']
    volumes: ['temporal:/data']
    healthcheck:
      test: ['CMD', 'temporal', 'operator', 'cluster', 'health']
      interval: 5s
    restart: unless-stopped

  worker:
    build:
      context: ..
      dockerfile: infra/worker.Dockerfile
    init: true
    environment:
      DATABASE_URL: postgresql://taskmill:${POSTGRES_PASSWORD}@${SERVER:-postgres}:5432/taskmill
      TEMPORAL_ADDRESS: ${SERVER:-temporal}:7233
    # GITHUB_TOKEN, and any proxy, mirror or disk budget.
    env_file: [{ path: .env, required: false }]
    ports: ['${LISTEN_ON:-127.0.0.1}:9464:9464']
    # The socket is the worker's alone. Builds and tests run beside it on the host's engine, and do not get it.
    volumes: ['/var/run/docker.sock:/var/run/docker.sock', 'worker:/var/lib/taskmill']
    depends_on:
      postgres: { condition: service_healthy }
      temporal: { condition: service_healthy }
    restart: unless-stopped

volumes:
  postgres:
  temporal:
  worker:
