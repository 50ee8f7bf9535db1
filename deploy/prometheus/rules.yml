# docs/monitoring.md says what to do about each alert. To test a change:
# promtool test rules rules_test.yml
groups:
  - name: tiqtaq
    rules:
      - record: instance:tiqtaq_nodes:rate1m
        expr: rate(tiqtaq_nodes_total[1m])
      - record: cluster:tiqtaq_nodes:rate1m
        expr: sum(instance:tiqtaq_nodes:rate1m)

      - alert: TiqtaqSolveStalled
        expr: |
          rate(tiqtaq_solve_nodes_total[1m]) == 0
          and tiqtaq_workers_alive > 0
          and tiqtaq_solve_progress_ratio < 1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The solve at {{ $labels.instance }} has workers, but none of them is searching.

      - alert: TiqtaqNoWorkers
        expr: tiqtaq_workers_alive == 0 unless tiqtaq_solve_progress_ratio == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The solve at {{ $labels.instance }} has no worker.

      # One dead worker returns all its tasks at once. `for` is longer than the
      # window, so that only redeliveries that keep coming raise this.
      - alert: TiqtaqRedeliveryStorm
        expr: increase(tiqtaq_task_redeliveries_total[2m]) > 5
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The solve at {{ $labels.instance }} keeps handing out the same tasks again.

      - alert: TiqtaqSolveFailed
        expr: tiqtaq_listed_solves{state="failed"} > 0
        labels:
          severity: warning
        annotations:
          summary: A solve on the list at {{ $labels.instance }} has failed.

      - alert: TiqtaqDiskLow
        expr: tiqtaq_disk_free_bytes < 2 * 2^30
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has {{ $value | humanize1024 }}B of disk left."
