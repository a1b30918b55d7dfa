# Example alert rules for Weir. Set the thresholds from your own delays, lateness and windows.
groups:
  - name: weir
    rules:
      - alert: WeirJobFailed
        expr: weir_job_failed == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.name }} has failed"
          description: "The error column of weir.status says why."

      - alert: WeirWatermarkStalled
        expr: >-
          changes(weir_watermark_timestamp_seconds[10m]) == 0
          and weir_watermark_lag_seconds > 600
          and weir_job_running == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The watermark of {{ $labels.name }} has stopped"
          description: "The waiting_for column of weir.status says what holds it back."

      # More than 1% of rows, and more than twice the share of the six hours before.
      - alert: WeirLateRowsRising
        expr: >-
          rate(weir_rows_too_late_total[10m]) / rate(weir_rows_in_total[10m]) > 0.01
          unless
          rate(weir_rows_too_late_total[10m]) / rate(weir_rows_in_total[10m])
          <= 2 * rate(weir_rows_too_late_total[6h] offset 30m) / rate(weir_rows_in_total[6h] offset 30m)
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of the rows of {{ $labels.name }} come too late"
          description: "Compare the console's histogram with the declared delay and lateness."

      # State rises and falls with each window, so compare its low points.
      - alert: WeirStateGrowing
        expr: >-
          min_over_time(weir_state_bytes[1h]) > 1.5 * min_over_time(weir_state_bytes[1h] offset 2h)
          and weir_state_bytes > 256e6
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "The state of {{ $labels.name }} keeps growing"
          description: "Look for a stalled watermark, or a GROUP BY or join without a window."
