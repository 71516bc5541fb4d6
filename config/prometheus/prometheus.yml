# Scrapes `lutra run --metrics`. For a cluster, list its JobManager and every TaskManager.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: lutra
    static_configs:
      - targets: ["127.0.0.1:9249"]
