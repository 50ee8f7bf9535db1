# A cluster on one machine, with monitoring. See docs/deploy.md.
name: tiqtaq

x-tiqtaq: &tiqtaq
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    args:
      VERSION: ${VERSION:-}
  environment:
    TIQTAQ_TOKEN: ${TIQTAQ_TOKEN:?set it to a long random secret, such as the output of openssl rand -hex 24}
  depends_on:
    nats:
      condition: service_healthy
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, wget, -qO-, "http://127.0.0.1:8080/readyz"]
    interval: 10s
    timeout: 5s
    start_period: 30s

services:
  nats:
    image: nats:2.12-alpine
    command: [--config, /etc/nats/nats.conf, --store_dir, /data, --http_port, "8222"]
    environment:
      # NATS parses the value: without the inner quotes, a token may read as a number.
      QUOTED_TOKEN: '"${TIQTAQ_TOKEN:?set it to a long random secret, such as the output of openssl rand -hex 24}"'
    volumes:
      - ./nats.conf:/etc/nats/nats.conf:ro
      - nats:/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      timeout: 5s

  coordinator:
    <<: *tiqtaq
    command: coordinator --stay --nats nats://nats:4222 --http 0.0.0.0:8080 ${SOLVE:-}
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - coordinator:/var/lib/tiqtaq
    restart: unless-stopped

  worker:
    <<: *tiqtaq
    command: worker --nats nats://nats:4222 --http 0.0.0.0:8080 --threads ${WORKER_THREADS:-2} --memory ${WORKER_MEMORY:-2GiB}
    volumes:
      # Unnamed, so that each replica gets a memo of its own.
      - /var/lib/tiqtaq
    restart: unless-stopped
    deploy:
      replicas: ${WORKERS:-2}

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/healthy"]
      interval: 10s
      timeout: 5s

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it to the password that Grafana's user admin is to have}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/tiqtaq.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on:
      prometheus:
        condition: service_healthy
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      timeout: 5s
      start_period: 30s

volumes:
  nats:
  coordinator:
  prometheus:
  grafana:
