# The full study of tt-telemetry: at most 12 hours of waits.
# NOT RUN on Tenstorrent hardware. The workload is yours: see perfpipe-telemetry(7).
variables:
  workload: null
  fsd: null
  server: tt_telemetry_server
  interval_flag: --polling-interval
  port: 7070
  health_path: /api/status
  reset: tt-smi -r
  available: 1

# 100 samples a configuration, spread over the rounds.
rounds: 20
samples: 5
warmup: auto
warmup_cv: 5
warmup_max: 50
self_timed: true
timeout: 10m
workload_cooldown: 30s
reset: "{reset}"
ready: curl --fail --silent --max-time 2 --output /dev/null http://127.0.0.1:{port}{health_path}
ready_tries: 20
ready_interval: 0.5s
settle: 5s
retries: 1
share_background: true

definitions:
  - &none {name: none}
  - &full
    name: full
    background: "{server} --port {port} {interval_flag} {level} --fsd {fsd}"
    levels: [60s, 30s, 10s, 5s, 1s, 500ms, 100ms, 50ms, 10ms, 5ms, 1ms, 100us]
  - &mmio
    <<: *full
    name: mmio-only
    background: "{server} --port {port} {interval_flag} {level} --mmio-only --fsd {fsd}"
  - &no-fabric
    <<: *full
    name: no-fabric
    optional: true
    background: "{server} --port {port} {interval_flag} {level} --disable-fabric-telemetry --fsd {fsd}"
  - &sides [1024, 4096, 8192, 12288, 17408]
  - &single
    command: "{workload} --op {op} --side {side} --memory {memory} --devices 1 --samples {samples}"
  - &multi
    command: "{workload} --op {op} --side {side} --memory DRAM --devices {devices} --samples {samples}"
    requires: test {devices} -le {available}

arms: [*none, *mmio, *full, *no-fabric]

phases:
  mmio:
    arms: [*none, {<<: *mmio, levels: 100ms}, {<<: *full, levels: 100ms}]
    workloads:
      - {<<: *single, name: single, parameters: {op: matmul, side: 8192, memory: DRAM}}
      - {<<: *multi, name: multi, parameters: {op: all_gather, side: 8192, devices: [2, 4, 8]}}
  single:
    workloads:
      - <<: *single
        name: single
        parameters: {op: [matmul, add, to_memory_config, concat, reshape], side: *sides, memory: [L1, DRAM]}
  multi:
    workloads:
      - <<: *multi
        name: multi
        parameters: {op: [all_gather, reduce_scatter, all_reduce], side: *sides, devices: [2, 4, 8]}
      - <<: *multi
        name: all-to-all
        optional: true
        parameters: {op: all_to_all, side: *sides, devices: [2, 4, 8]}
  sustained:
    rounds: 1
    sustain: 300s
    arms: [*none, {<<: *mmio, levels: 100ms}, {<<: *full, levels: 100ms}]
    workloads:
      - {<<: *single, name: single, parameters: {op: matmul, side: 8192, memory: DRAM}}
