# docker compose -f deploy/compose.yaml up --build
name: queenside

x-replica: &replica
  build: ..
  read_only: true
  cap_drop: [ALL]
  cpus: 2
  # The process stays under 256 MiB and its send buffers under 128 MiB, which leaves 128 MiB of headroom.
  mem_limit: 512m
  restart: unless-stopped

services:
  replica-1: *replica
  replica-2: *replica

  gateway:
    image: nginx:1.28-alpine
    user: "101:101"
    read_only: true
    cap_drop: [ALL]
    # Uploads wait here, in memory. The limit leaves 128 MiB beside them for nginx itself.
    tmpfs: ["/tmp:size=256m,mode=1777"]
    mem_limit: 384m
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    # nginx resolves the replicas' names once, so it restarts when Compose replaces one.
    # A replica listens as soon as it starts, so waiting for its first health check would only prolong the gap.
    depends_on:
      replica-1: { condition: service_started, restart: true }
      replica-2: { condition: service_started, restart: true }
