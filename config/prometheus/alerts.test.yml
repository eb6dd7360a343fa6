rule_files: [alerts.yml]

tests:
  - name: one draining node is fine, but not the last
    interval: 1m
    input_series:
      - {series: 'redactor_ready{instance="a"}', values: 0x10}
      - {series: 'redactor_ready{instance="b"}', values: 1 1 1 0x7}
    alert_rule_test:
      - {eval_time: 2m, alertname: RedactorTakesNoCalls}
      - eval_time: 6m
        alertname: RedactorTakesNoCalls
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No node is taking calls, so Kamailio refuses them all.

  - name: a single lost value is an alert
    interval: 1m
    input_series:
      - {series: 'redactor_webhooks_total{instance="a", outcome="lost"}', values: 0 0 0 1x7}
    alert_rule_test:
      - {eval_time: 2m, alertname: RedactorValueLost}
      - eval_time: 4m
        alertname: RedactorValueLost
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, outcome: lost}
            exp_annotations:
              summary: a dropped a value that it could not deliver. Its log names the call.

  - name: late verdicts are an alert
    interval: 1m
    input_series:
      - {series: 'redactor_caller_audio_seconds_total{instance="a", verdict="speech"}', values: 0+600x10}
      - {series: 'redactor_caller_audio_seconds_total{instance="a", verdict="fail_closed"}', values: 0 0 0+60x8}
    alert_rule_test:
      - {eval_time: 2m, alertname: RedactorMaskingBlindly}
      - eval_time: 8m
        alertname: RedactorMaskingBlindly
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: a is too late with its verdicts, and is beeping out ordinary speech.
