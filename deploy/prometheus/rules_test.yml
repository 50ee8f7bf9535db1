rule_files:
  - rules.yml
evaluation_interval: 15s

tests:
  - name: nodes per second add up over workers, across a restart
    interval: 15s
    input_series:
      - series: tiqtaq_nodes_total{instance="a"}
        values: 0+1500x20
      - series: tiqtaq_nodes_total{instance="b"}
        values: 0+300x17 300+300x2
    promql_expr_test:
      - expr: round(instance:tiqtaq_nodes:rate1m)
        eval_time: 5m
        exp_samples:
          - { labels: '{instance="a"}', value: 100 }
          - { labels: '{instance="b"}', value: 20 }
      - expr: round(cluster:tiqtaq_nodes:rate1m)
        eval_time: 5m
        exp_samples:
          - { labels: "{}", value: 120 }

  - name: a solve with workers stalls, and one without has no workers
    interval: 15s
    input_series:
      - { series: 'tiqtaq_solve_nodes_total{instance="stalled"}', values: 0+100x20 2000x40 }
      - { series: 'tiqtaq_workers_alive{instance="stalled"}', values: 2x60 }
      - { series: 'tiqtaq_solve_progress_ratio{instance="stalled"}', values: 0.5x60 }

      - { series: 'tiqtaq_solve_nodes_total{instance="one long task"}', values: 0+100x60 }
      - { series: 'tiqtaq_workers_alive{instance="one long task"}', values: 1x60 }
      - { series: 'tiqtaq_solve_progress_ratio{instance="one long task"}', values: 0.5x60 }

      - { series: 'tiqtaq_solve_nodes_total{instance="finished"}', values: 2000x60 }
      - { series: 'tiqtaq_workers_alive{instance="finished"}', values: 2x60 }
      - { series: 'tiqtaq_solve_progress_ratio{instance="finished"}', values: 1x60 }

      - { series: 'tiqtaq_solve_nodes_total{instance="deserted"}', values: 0+100x20 2000x40 }
      - { series: 'tiqtaq_workers_alive{instance="deserted"}', values: 2x20 0x40 }
      - { series: 'tiqtaq_solve_progress_ratio{instance="deserted"}', values: 0.5x60 }
    alert_rule_test:
      - { alertname: TiqtaqSolveStalled, eval_time: 10m, exp_alerts: [] }
      - alertname: TiqtaqSolveStalled
        eval_time: 12m
        exp_alerts:
          - exp_labels: { instance: stalled, severity: critical }
            exp_annotations:
              summary: The solve at stalled has workers, but none of them is searching.
      - { alertname: TiqtaqNoWorkers, eval_time: 6m, exp_alerts: [] }
      - alertname: TiqtaqNoWorkers
        eval_time: 8m
        exp_alerts:
          - exp_labels: { instance: deserted, severity: critical }
            exp_annotations:
              summary: The solve at deserted has no worker.

  - name: steady redeliveries are a storm, and one large worker's death is not
    interval: 15s
    input_series:
      - { series: 'tiqtaq_task_redeliveries_total{instance="flapping"}', values: 0+2x60 }
      - { series: 'tiqtaq_task_redeliveries_total{instance="one death"}', values: 0x4 128x56 }
    alert_rule_test:
      - { alertname: TiqtaqRedeliveryStorm, eval_time: 2m, exp_alerts: [] }
      - alertname: TiqtaqRedeliveryStorm
        eval_time: 7m
        exp_alerts:
          - exp_labels: { instance: flapping, severity: warning }
            exp_annotations:
              summary: The solve at flapping keeps handing out the same tasks again.

  - name: a listed solve has failed, and a cluster with nothing to do needs no worker
    interval: 15s
    input_series:
      - { series: 'tiqtaq_listed_solves{instance="standing", state="failed"}', values: 0x4 1x20 }
      - { series: 'tiqtaq_workers_alive{instance="standing"}', values: 0x24 }
      - { series: 'tiqtaq_solve_progress_ratio{instance="standing"}', values: 1x24 }
    alert_rule_test:
      - { alertname: TiqtaqNoWorkers, eval_time: 5m, exp_alerts: [] }
      - { alertname: TiqtaqSolveFailed, eval_time: 30s, exp_alerts: [] }
      - alertname: TiqtaqSolveFailed
        eval_time: 2m
        exp_alerts:
          - exp_labels: { instance: standing, state: failed, severity: warning }
            exp_annotations:
              summary: A solve on the list at standing has failed.

  - name: a disk is low under 2 GiB
    interval: 15s
    input_series:
      - { series: 'tiqtaq_disk_free_bytes{instance="filling"}', values: 3221225472x8 1073741824x20 }
      - { series: 'tiqtaq_disk_free_bytes{instance="roomy"}', values: 3221225472x30 }
    alert_rule_test:
      - { alertname: TiqtaqDiskLow, eval_time: 2m, exp_alerts: [] }
      - alertname: TiqtaqDiskLow
        eval_time: 4m
        exp_alerts:
          - exp_labels: { instance: filling, severity: warning }
            exp_annotations:
              summary: filling has 1GiB of disk left.
