apiVersion: 1

providers:
  - name: tiqtaq
    type: file
    options:
      path: /etc/grafana/dashboards
