groups:
  - name: redactor
    rules:
      - alert: RedactorNodeDown
        expr: up{job="redactor"} == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: RedactorTakesNoCalls
        expr: absent(redactor_ready == 1)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No node is taking calls, so Kamailio refuses them all.

      - alert: RedactorValueLost
        expr: increase(redactor_webhooks_total{outcome="lost"}[10m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} dropped a value that it could not deliver. Its log names the call."

      - alert: RedactorWebhooksWaiting
        expr: min_over_time(redactor_webhooks_pending[1m]) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The payment system is not accepting values from {{ $labels.instance }}."

      - alert: RedactorMaskingBlindly
        expr: >
          sum by (instance) (rate(redactor_caller_audio_seconds_total{verdict="fail_closed"}[5m]))
          / sum by (instance) (rate(redactor_caller_audio_seconds_total[5m])) > 0.02
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is too late with its verdicts, and is beeping out ordinary speech."

      - alert: RedactorRecogniserFailing
        expr: increase(redactor_recogniser_failures_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "The recogniser failed on {{ $labels.instance }}."

      - alert: RedactorNearlyFull
        expr: avg_over_time(redactor_headroom[5m]) < 0.2
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has little room left. Add a node."
