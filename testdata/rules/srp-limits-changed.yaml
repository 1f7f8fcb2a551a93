base: srp-upgrade-after
cases:
  - name: larger requests
    baseline: /sys/block/sdb/queue/max_hw_sectors_kb = 512
    expect: finding
    says: ["requests of 4,096 KiB where it allowed 512 KiB", set max_sect=1024]
  - name: smaller requests
    files: /sys/block/sdb/queue/max_hw_sectors_kb = 512
    baseline: /sys/block/sdb/queue/max_hw_sectors_kb = 4096
    expect: finding
    says: [set max_sect=8192]
  - name: another limit
    baseline: /sys/class/scsi_host/host1/sg_tablesize = 12
    expect: finding
    says: [scatter/gather entries went from 12 to 255]
    never_says: [set max_sect]
  - name: asked for
    baseline: |
      /sys/block/sdb/queue/max_hw_sectors_kb = 512
      /etc/ofed/srp_daemon.conf = a max_cmd_per_lun=5
    expect: pass
  - { name: no baseline, expect: not_applicable }
  - { name: unreadable, baseline: "", files: /sys/block/sdb/queue/max_hw_sectors_kb ! denied, expect: unknown }
