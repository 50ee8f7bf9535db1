# Change coordinator:8080, twice, to the --http address of your coordinator.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - rules.yml

scrape_configs:
  - job_name: tiqtaq-coordinator
    static_configs:
      - targets: ["coordinator:8080"]

  # The coordinator lists its workers, so a new one needs no change here.
  - job_name: tiqtaq-worker
    http_sd_configs:
      - url: http://coordinator:8080/discovery
        refresh_interval: 5s
