base: srp-upgrade-after
cases:
  - name: larger requests
    baseline: /sys/block/sdb/queue/max_hw_sectors_kb = 512
    expect: finding
    says: ["from 512 KiB to 4,096 KiB", max_sect=1024]
  - name: smaller requests
    files: /sys/block/sdb/queue/max_hw_sectors_kb = 512
    baseline: /sys/block/sdb/queue/max_hw_sectors_kb = 4096
    expect: finding
    says: [max_sect=8192]
  - name: the configuration was edited
    baseline: |
      /sys/block/sdb/queue/max_hw_sectors_kb = 512
      /etc/ofed/srp_daemon.conf = a max_cmd_per_lun=5
    expect: pass
  - { name: only the kernel changed, baseline: /proc/sys/kernel/osrelease = 2.6.9, expect: not_applicable }
  - { name: unreadable, baseline: "", files: /sys/block/sdb/queue/max_hw_sectors_kb ! denied, expect: unknown }
