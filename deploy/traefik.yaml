# Two replicas of Queenside under /queenside/. Authentication, TLS and per-user rates belong here.
# Traefik 3 reads this file twice: for its own settings, and then for the routes under "http".
global:
  checkNewVersion: false
  sendAnonymousUsage: false
entryPoints:
  web: { address: ":8080" }
providers:
  file: { filename: /etc/traefik/traefik.yaml }

http:
  routers:
    queenside:
      # Prometheus scrapes each replica directly.
      rule: PathRegexp(`^/queenside(/|$)`) && !Path(`/queenside/metrics`)
      middlewares: [add-slash, strip-prefix]
      service: queenside
  middlewares:
    # The page's relative links need the final slash.
    add-slash:
      redirectRegex: { regex: "^\\w+://[^/]+/queenside$", replacement: /queenside/, permanent: true }
    strip-prefix:
      stripPrefix: { prefixes: [/queenside] }
  services:
    queenside:
      loadBalancer:
        # A replica that is stopping must be noticed within its --drain-delay, which is 2 s.
        healthCheck: { path: /ready, interval: 1s }
        servers:
          - url: http://replica-1:8080
          - url: http://replica-2:8080
