ipblocks:
  - {name: tensix, pipes: [{name: matrix, freq_MHz: 1000}]}
  - {name: gddr6, freq_MHz: 750}
packages:
  - name: Wormhole
    instances:
      - {name: n150, ipgroups: [&tensix {ipname: tensix, ramp_penalty: 0, ip_overrides: {pipes.matrix.freq_MHz: 900}}]}
      - {name: n300, ipgroups: [*tensix]}
  - name: Grayskull
    instances: [{name: e150, ipgroups: [*tensix]}]
