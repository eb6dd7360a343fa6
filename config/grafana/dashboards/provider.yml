apiVersion: 1
providers:
  - name: Redactor
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
