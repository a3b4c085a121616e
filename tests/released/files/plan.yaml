variables:
  program: echo 7
rounds: 2
samples: 1
warmup: 0
self_timed: true
definitions:
  - &idle {name: idle}
arms:
  - *idle
  - {name: busy, background: "sleep {level}", levels: [30, 60]}
  - {name: extra, optional: true, background: sleep 30}
phases:
  small:
    workloads:
      - {name: fixed, command: "{program}"}
  matrix:
    rounds: 1
    share_background: true
    workloads:
      - name: sized
        command: echo {size}
        parameters: {size: [10, 20], kind: größe}
        requires: test {size} -le 10
