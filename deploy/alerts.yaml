# Prometheus rules for the service. List this file under rule_files, and give the job that scrapes
# the service a name with "queenside" in it.
groups:
  - name: queenside
    rules:
      - alert: QueensideDown
        expr: max by (job) (up{job=~".*queenside.*"}) == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "No instance of {{ $labels.job }} answers its scrapes."

      # When service discovery finds no instance, there is no "up" series to be 0.
      - alert: QueensideMissing
        expr: absent(up{job=~".*queenside.*"})
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Prometheus has no target in any job with "queenside" in its name.

      # A 503 is QueensideOverloaded's business, or else /ready reporting a shutdown.
      - alert: QueensideErrors
        expr: sum by (job, route, status) (increase(queenside_requests_total{status="500"}[5m])) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.route }} answered {{ $labels.status }}. The log has the cause."

      - alert: QueensideOverloaded
        expr: sum by (job) (increase(queenside_requests_shed_total[5m])) > 0
        labels:
          severity: critical
        annotations:
          summary: Requests got a 503 because of overload. Add replicas.

      # The time includes the upload, so slow clients raise it unless the gateway buffers requests.
      - alert: QueensideSlow
        expr: |
          histogram_quantile(0.99, sum by (job, le) (
            rate(queenside_request_duration_seconds_bucket{route!~"/health|/ready|/metrics"}[5m])
          )) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: More than 1% of requests take over a second to start their response.

      - alert: QueensideMemoryNearlyFull
        expr: avg_over_time(queenside_memory_used_bytes[5m]) / queenside_memory_budget_bytes > 0.7
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is using most of its memory budget. Large requests will soon get a 503."

      # This is 80% of the default --max-connections. Change the two together.
      - alert: QueensideConnectionsNearlyFull
        expr: queenside_connections > 819
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is near its limit on connections. Newcomers will soon have to wait."
