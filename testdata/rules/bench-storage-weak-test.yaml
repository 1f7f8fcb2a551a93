cases:
  - name: one request in flight, far below verbs
    results: |
      #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]
      65536 1000 52.12 52.12 0.099414
      {"fio version": "fio-3.33", "jobs": [{"jobname": "a", "job options": {"direct": "1"}, "read": {"bw_bytes": 1303000000}}]}
    expect: finding
    says: [only 1 request in flight, 20%, --iodepth=32]
  - name: one request in flight, and yet close to verbs
    results: |
      #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]
      65536 1000 52.12 52.12 0.099414
      {"fio version": "fio-3.33", "jobs": [{"jobname": "a", "job options": {"direct": "1"}, "read": {"bw_bytes": 5200000000}}]}
    expect: pass
  - name: four requests in flight
    results: |
      #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]
      65536 1000 52.12 52.12 0.099414
      {"fio version": "fio-3.33", "jobs": [{"jobname": "a", "job options": {"iodepth": "4"}, "read": {"bw_bytes": 1303000000}}]}
    expect: pass
  - name: four requests in flight, where the site wants 16
    thresholds: { least_depth: 16 }
    results: |
      #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]
      65536 1000 52.12 52.12 0.099414
      {"fio version": "fio-3.33", "jobs": [{"jobname": "a", "job options": {"iodepth": "4"}, "read": {"bw_bytes": 1303000000}}]}
    expect: finding
    says: [only 4 requests in flight]
  - name: verbs were not measured
    results: '{"fio version": "fio-3.33", "jobs": [{"jobname": "a", "job options": {}, "read": {"bw_bytes": 1303000000}}]}'
    expect: unknown
  - name: the depth is not shown
    results: |
      #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]
      65536 1000 52.12 52.12 0.099414
      READ: bw=300MiB/s (315MB/s)
    expect: not_applicable
