# docker compose -f deploy/compose.yaml up --build
name: queenside

x-replica: &replica
  build: ..
  read_only: true
  cap_drop: [ALL]
  # The process stays under 256 MiB and its send buffers under 128 MiB, which leaves 128 MiB of headroom.
  mem_limit: 512m
  restart: unless-stopped

services:
  # nginx looks up the replicas only when it starts, so they keep their addresses when they are replaced.
  replica-1:
    <<: *replica
    networks: { default: { ipv4_address: 10.114.94.11 } }
  replica-2:
    <<: *replica
    networks: { default: { ipv4_address: 10.114.94.12 } }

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
    depends_on: [replica-1, replica-2]

networks:
  default:
    ipam:
      # Any free private subnet will do. Other containers get their addresses from its upper half.
      config: [{ subnet: 10.114.94.0/24, ip_range: 10.114.94.128/25 }]
