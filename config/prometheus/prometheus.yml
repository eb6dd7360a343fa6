global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # For nodes on other hosts, add `scheme: https`.
  - job_name: redactor
    static_configs:
      - targets: ["127.0.0.1:9464", "127.0.0.1:9465"]
