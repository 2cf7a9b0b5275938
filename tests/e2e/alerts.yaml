# promtool's tests of the alerts.
rule_files: [../../deploy/alerts.yaml]
tests:
  - name: A clean rolling restart fires nothing
    interval: 1m
    input_series:
      - {series: 'queenside_requests_total{job="q",instance="a",route="/steps",status="200"}', values: 0+100x10 stale 0+100x10}
      - {series: 'queenside_requests_total{job="q",instance="a",route="/ready",status="503"}', values: _x9 1 4 stale}
      - {series: 'queenside_requests_total{job="q",instance="b",route="/ready",status="503"}', values: _x12 2 stale}
      - {series: 'queenside_requests_shed_total{job="q",instance="a"}', values: 0x10 stale 0x10}
      - {series: 'queenside_request_duration_seconds_bucket{job="q",instance="a",route="/steps",le="1.0"}', values: 0+100x10 stale 0+100x10}
      - {series: 'queenside_request_duration_seconds_bucket{job="q",instance="a",route="/steps",le="+Inf"}', values: 0+100x10 stale 0+100x10}
      - {series: 'queenside_memory_used_bytes{job="q",instance="a"}', values: 10x9 90 stale 10x10}
      - {series: 'queenside_memory_budget_bytes{job="q",instance="a"}', values: 100x10 stale 100x10}
      - {series: 'queenside_connections{job="q",instance="a"}', values: 64x9 900 stale 64x10}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[22m])', eval_time: 22m, exp_samples: []}

  - name: The first error of a kind is noticed, and so is the next, and each is forgotten
    interval: 1m
    input_series:
      - {series: 'queenside_requests_total{job="q",instance="a",route="/steps",status="500"}', values: _x10 1x14 2x10}
    alert_rule_test:
      - {alertname: QueensideErrors, eval_time: 9m}
      - alertname: QueensideErrors
        eval_time: 10m
        exp_alerts: &error
          - exp_labels: {job: q, route: /steps, status: "500", severity: critical}
            exp_annotations: {summary: /steps answered 500. The log has the cause.}
      - {alertname: QueensideErrors, eval_time: 20m}
      - {alertname: QueensideErrors, eval_time: 26m, exp_alerts: *error}

  - name: Saturation is noticed before the first 503
    interval: 1m
    input_series:
      - {series: 'queenside_requests_shed_total{job="q",instance="a"}', values: 0x19 1x5}
      - {series: 'queenside_request_duration_seconds_bucket{job="q",instance="a",route="/steps",le="1.0"}', values: 0+90x25}
      - {series: 'queenside_request_duration_seconds_bucket{job="q",instance="a",route="/steps",le="5.0"}', values: 0+100x25}
      - {series: 'queenside_request_duration_seconds_bucket{job="q",instance="a",route="/steps",le="+Inf"}', values: 0+100x25}
      - {series: 'queenside_memory_used_bytes{job="q",instance="a"}', values: 80x25}
      - {series: 'queenside_memory_budget_bytes{job="q",instance="a"}', values: 100x25}
      - {series: 'queenside_connections{job="q",instance="a"}', values: 900x25}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="QueensideSlow"}', value: 1}
          - {labels: '{alertname="QueensideMemoryNearlyFull"}', value: 1}
          - {labels: '{alertname="QueensideConnectionsNearlyFull"}', value: 1}
      - expr: count(ALERTS{alertstate="firing", alertname="QueensideOverloaded"})
        eval_time: 21m
        exp_samples: [{labels: '{}', value: 1}]
