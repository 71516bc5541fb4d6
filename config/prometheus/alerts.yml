# docs/monitoring.md lists these, and docs/troubleshooting.md says what to do.
groups:
  - name: lutra-job
    rules:
      - alert: LutraDown
        expr: >-
          absent(flink_taskmanager_job_task_operator_lutra_version)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No Lutra job is reporting. Switches keep their last model and plan."
      - alert: LutraRestarting
        expr: >-
          max by (job_name) (increase(flink_jobmanager_job_numRestarts[15m])) > 3
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job_name }} keeps restarting."
      - alert: LutraNotCheckpointing
        expr: >-
          max by (job_name) (increase(flink_jobmanager_job_numberOfCompletedCheckpoints[10m])) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job_name }} has completed no checkpoint for 15 minutes."
      - alert: LutraFallingBehind
        expr: >-
          sum by (job_name, operator_name) (flink_taskmanager_job_task_operator_pendingRecords) > 10000
          and on (job_name) flink_taskmanager_job_task_operator_lutra_version
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.operator_name }} is over 10,000 records behind."
      - alert: LutraRefusingRecords
        expr: >-
          sum by (job_name, topic, reason) (rate(flink_taskmanager_job_task_operator_lutra_topic_reason_refused[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Records on the {{ $labels.topic }} topic are refused as {{ $labels.reason }}."
      - alert: LutraUnknownSwitch
        expr: >-
          sum by (job_name) (rate(flink_taskmanager_job_task_operator_lutra_unknown_switch_records[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Records name a switch that is not in the fleet."
      - alert: LutraNoPackets
        expr: >-
          sum by (job_name) (rate(flink_taskmanager_job_task_operator_lutra_packets[5m])) == 0
          and on (job_name) flink_taskmanager_job_task_operator_lutra_switch_packets_per_second > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Switches carry traffic, but no mirrored packet arrives."
  - name: lutra-switches
    rules:
      - alert: LutraSwitchOutOfSync
        expr: >-
          max by (job_name, switch) (flink_taskmanager_job_task_operator_lutra_switch_in_sync) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.switch }} does not hold its goal. `lutra status` gives the cause."
      - alert: LutraSwitchDeposed
        expr: >-
          max by (job_name, switch) (flink_taskmanager_job_task_operator_lutra_switch_deposed) == 1
        labels: {severity: critical}
        annotations:
          summary: "Another controller has taken {{ $labels.switch }}. Only `lutra take-over` takes it back."
      - alert: LutraSwitchSilent
        expr: >-
          max by (job_name, switch) (flink_taskmanager_job_task_operator_lutra_switch_silent) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.switch }} sends no telemetry, so its plan cannot follow its rate."
      - alert: LutraLittleInspected
        expr: >-
          max by (job_name, switch) (flink_taskmanager_job_task_operator_lutra_switch_inspected_share) < 0.5
          and on (job_name, switch) flink_taskmanager_job_task_operator_lutra_switch_version > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.switch }} inspects under half of its packets."
      - alert: LutraCountersFull
        expr: >-
          max by (job_name, switch) (flink_taskmanager_job_task_operator_lutra_switch_counter_occupancy) > 0.8
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The feature counters of {{ $labels.switch }} are nearly full."
      - alert: LutraDroppingStopped
        expr: >-
          max by (job_name) (flink_taskmanager_job_task_operator_lutra_dropping_stopped) == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Dropping is still stopped. `lutra resume-dropping` ends that."
  - name: lutra-models
    rules:
      - alert: LutraNoModel
        expr: >-
          max by (job_name) (flink_taskmanager_job_task_operator_lutra_version) == 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "No model is live, so nothing is inspected."
      - alert: LutraAccuracyLow
        expr: >-
          max by (job_name) (flink_taskmanager_job_task_operator_lutra_fresh_balanced_accuracy) < 0.85
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The live model does badly on fresh labels, and no retrain has mended it."
      - alert: LutraAccuracyFloorUnreachable
        expr: >-
          max by (job_name) (flink_taskmanager_job_task_operator_lutra_accuracy_floor_unreachable) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "No plan reaches allocation.minAccuracy."
      - alert: LutraRolledBack
        expr: >-
          sum by (job_name) (increase(flink_taskmanager_job_task_operator_lutra_type_events{type="rolled_back"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A version was rolled back. The events topic says why."
      - alert: LutraRetrainFailed
        expr: >-
          sum by (job_name) (increase(flink_taskmanager_job_task_operator_lutra_type_events{type="retrain_failed"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A retrain failed. The events topic says why."
      - alert: LutraStoreFailing
        expr: >-
          sum by (job_name) (increase(flink_taskmanager_job_task_operator_lutra_type_events{type="store_failed"}[15m])) > 0
        labels: {severity: critical}
        annotations:
          summary: "The model store cannot be read or written."
