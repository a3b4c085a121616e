# The whole study in under two minutes on any machine, with the workload and the monitor from this
# folder. The monitor's light mode stands for --mmio-only, and its contending mode for full mode.
variables:
  workload: telemetry-workload
  state: .
  available: 1

rounds: 24
samples: 8
warmup: 2
self_timed: true
timeout: 10s
ready: telemetry-monitor check {state}/monitor.status
ready_tries: 200
ready_interval: 5ms
settle: 10ms
retries: 1
share_background: true

definitions:
  - &none {name: none}
  - &light
    name: mmio-only
    background: telemetry-monitor light {state}/monitor.status {state}/device.lock {level}
    levels: [10ms, 3ms, 1ms]
  - &contending
    name: full
    background: telemetry-monitor contending {state}/monitor.status {state}/device.lock {level}
    levels: [10ms, 3ms, 1ms]
  - &compute {name: compute, command: "{workload} compute {state}/device.lock {samples}"}
  - &memory {name: memory, command: "{workload} memory {state}/device.lock {samples}"}

arms: [*none, {<<: *light, levels: 1ms}, {<<: *contending, levels: 1ms}]
workloads: [*compute]

phases:
  mmio: {}
  single:
    arms: [*none, *light, *contending]
    workloads: [*compute, *memory]
  multi:
    workloads:
      - {<<: *memory, parameters: {devices: 2}, requires: "test {devices} -le {available}"}
  sustained:
    rounds: 1
    sustain: 2s
