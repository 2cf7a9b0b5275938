# docker compose -f deploy/compose.yaml up --build
name: queenside

x-replica: &replica
  build: ..
  read_only: true
  cap_drop: [ALL]
  mem_limit: 256m
  restart: unless-stopped

services:
  replica-1: *replica
  replica-2: *replica

  gateway:
    image: nginx:1.28-alpine
    user: "101:101"
    read_only: true
    cap_drop: [ALL]
    tmpfs: [/tmp]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    # nginx resolves the replicas' names once, so it restarts when Compose replaces one.
    depends_on:
      replica-1: { condition: service_healthy, restart: true }
      replica-2: { condition: service_healthy, restart: true }
