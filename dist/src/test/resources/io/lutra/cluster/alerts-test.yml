rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: a healthy job, with one brief lapse, never fires
    interval: 1m
    input_series:
      - {series: 'flink_taskmanager_job_task_operator_lutra_version{job_name="lutra"}', values: 3x120}
      - {series: 'flink_jobmanager_job_numRestarts{job_name="lutra"}', values: 1x120}
      - {series: 'flink_jobmanager_job_numberOfCompletedCheckpoints{job_name="lutra"}', values: 0+2x120}
      - {series: 'flink_taskmanager_job_task_operator_pendingRecords{job_name="lutra",operator_name="p"}', values: 50x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_topic_reason_refused{job_name="lutra",topic="labels",reason="empty"}', values: 4x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_unknown_switch_records{job_name="lutra"}', values: 4x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_packets{job_name="lutra"}', values: 0+900x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_packets_per_second{job_name="lutra",switch="s"}', values: 100x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_version{job_name="lutra",switch="s"}', values: 3x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_in_sync{job_name="lutra",switch="s"}', values: 1x60 0 0 1x60}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_deposed{job_name="lutra",switch="s"}', values: 0x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_silent{job_name="lutra",switch="s"}', values: 0x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_inspected_share{job_name="lutra",switch="s"}', values: 1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_counter_occupancy{job_name="lutra",switch="s"}', values: 0.1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_dropping_stopped{job_name="lutra"}', values: 0x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_fresh_balanced_accuracy{job_name="lutra"}', values: NaN NaN 0.99x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_accuracy_floor_unreachable{job_name="lutra"}', values: 0x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_type_events{job_name="lutra",type="rolled_back"}', values: 0x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_type_events{job_name="lutra",type="retrain_failed"}', values: 0x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_type_events{job_name="lutra",type="store_failed"}', values: 0x120}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[90m])
        eval_time: 90m
        exp_samples: []
  - name: a job with every fault
    interval: 1m
    input_series:
      - {series: 'flink_taskmanager_job_task_operator_lutra_version{job_name="lutra"}', values: 0x120}
      - {series: 'flink_jobmanager_job_numRestarts{job_name="lutra"}', values: 0+1x120}
      - {series: 'flink_jobmanager_job_numberOfCompletedCheckpoints{job_name="lutra"}', values: 7x120}
      - {series: 'flink_taskmanager_job_task_operator_pendingRecords{job_name="lutra",operator_name="p"}', values: 20000x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_topic_reason_refused{job_name="lutra",topic="labels",reason="empty"}', values: 0+1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_unknown_switch_records{job_name="lutra"}', values: 0+1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_packets{job_name="lutra"}', values: 9x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_packets_per_second{job_name="lutra",switch="s"}', values: 100x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_version{job_name="lutra",switch="s"}', values: 3x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_in_sync{job_name="lutra",switch="s"}', values: 0x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_deposed{job_name="lutra",switch="s"}', values: 1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_silent{job_name="lutra",switch="s"}', values: 1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_inspected_share{job_name="lutra",switch="s"}', values: 0.2x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_switch_counter_occupancy{job_name="lutra",switch="s"}', values: 0.9x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_dropping_stopped{job_name="lutra"}', values: 1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_fresh_balanced_accuracy{job_name="lutra"}', values: 0.6x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_accuracy_floor_unreachable{job_name="lutra"}', values: 1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_type_events{job_name="lutra",type="rolled_back"}', values: 0+1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_type_events{job_name="lutra",type="retrain_failed"}', values: 0+1x120}
      - {series: 'flink_taskmanager_job_task_operator_lutra_type_events{job_name="lutra",type="store_failed"}', values: 0+1x120}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 90m
        exp_samples:
          - {labels: '{alertname="LutraRestarting"}', value: 1}
          - {labels: '{alertname="LutraNotCheckpointing"}', value: 1}
          - {labels: '{alertname="LutraFallingBehind"}', value: 1}
          - {labels: '{alertname="LutraRefusingRecords"}', value: 1}
          - {labels: '{alertname="LutraUnknownSwitch"}', value: 1}
          - {labels: '{alertname="LutraNoPackets"}', value: 1}
          - {labels: '{alertname="LutraSwitchOutOfSync"}', value: 1}
          - {labels: '{alertname="LutraSwitchDeposed"}', value: 1}
          - {labels: '{alertname="LutraSwitchSilent"}', value: 1}
          - {labels: '{alertname="LutraLittleInspected"}', value: 1}
          - {labels: '{alertname="LutraCountersFull"}', value: 1}
          - {labels: '{alertname="LutraDroppingStopped"}', value: 1}
          - {labels: '{alertname="LutraNoModel"}', value: 1}
          - {labels: '{alertname="LutraAccuracyLow"}', value: 1}
          - {labels: '{alertname="LutraAccuracyFloorUnreachable"}', value: 1}
          - {labels: '{alertname="LutraRolledBack"}', value: 1}
          - {labels: '{alertname="LutraRetrainFailed"}', value: 1}
          - {labels: '{alertname="LutraStoreFailing"}', value: 1}
  - name: no job
    interval: 1m
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 90m
        exp_samples:
          - {labels: '{alertname="LutraDown"}', value: 1}
