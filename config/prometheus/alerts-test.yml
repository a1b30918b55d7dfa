# Run by promtool. Beside each job that should raise an alert is one like it that should not.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - { series: 'weir_job_failed{name="broken"}', values: "0 1 1" }
      - { series: 'weir_job_failed{name="sound"}', values: "0 0 0" }
    alert_rule_test:
      - eval_time: 2m
        alertname: WeirJobFailed
        exp_alerts:
          - exp_labels: { name: broken, severity: critical }
            exp_annotations:
              summary: broken has failed
              description: The error column of weir.status says why.

  - interval: 1m
    input_series:
      - { series: 'weir_watermark_timestamp_seconds{name="stalled"}', values: "0+0x30" }
      - { series: 'weir_watermark_lag_seconds{name="stalled"}', values: "0+60x30" }
      - { series: 'weir_job_running{name="stalled"}', values: "1+0x30" }
      - { series: 'weir_watermark_timestamp_seconds{name="suspended"}', values: "0+0x30" }
      - { series: 'weir_watermark_lag_seconds{name="suspended"}', values: "0+60x30" }
      - { series: 'weir_job_running{name="suspended"}', values: "0+0x30" }
      - { series: 'weir_watermark_timestamp_seconds{name="catching_up"}', values: "0+120x30" }
      - { series: 'weir_watermark_lag_seconds{name="catching_up"}', values: "9000-60x30" }
      - { series: 'weir_job_running{name="catching_up"}', values: "1+0x30" }
    alert_rule_test:
      - eval_time: 20m
        alertname: WeirWatermarkStalled
        exp_alerts:
          - exp_labels: { name: stalled, severity: warning }
            exp_annotations:
              summary: The watermark of stalled has stopped
              description: The waiting_for column of weir.status says what holds it back.

  - interval: 1m
    input_series:
      - { series: 'weir_rows_in_total{name="rising"}', values: "0+1000x150" }
      - { series: 'weir_rows_too_late_total{name="rising"}', values: "0+1x120 170+50x29" }
      - { series: 'weir_rows_in_total{name="steady"}', values: "0+1000x150" }
      - { series: 'weir_rows_too_late_total{name="steady"}', values: "0+50x150" }
    alert_rule_test:
      - eval_time: 145m
        alertname: WeirLateRowsRising
        exp_alerts:
          - exp_labels: { name: rising, severity: warning }
            exp_annotations:
              summary: 5% of the rows of rising come too late
              description: Compare the console's histogram with the declared delay and lateness.

  - interval: 5m
    input_series:
      - { series: 'weir_state_bytes{name="growing"}', values: "100000000+20000000x48" }
      - { series: 'weir_state_bytes{name="large"}', values: "900000000+0x48" }
    alert_rule_test:
      - eval_time: 4h
        alertname: WeirStateGrowing
        exp_alerts:
          - exp_labels: { name: growing, severity: warning }
            exp_annotations:
              summary: The state of growing keeps growing
              description: Look for a stalled watermark, or a GROUP BY or join without a window.
