# The tables in which tt-metal has published its models' performance, as Polaris reads them.
# perfpipe-tables(5) describes the form. Other columns of such a table are guessed as usual.
when:
  - [['t/s/u', '* t/s/u', '*(t/s/u)', 'token*/s*/u*']]
  - [model, [batch, batch size], ['target*fps*', 'target*/*', 'target*throughput']]
  - [model, batch, target, '*throughput']
columns:
  - {header: ['*throughput', speed, perf, performance], field: '*', role: unknown, unit: row}
  - {header: [device*throughput, on-device*throughput], field: device_*, role: unknown, unit: row}
  - {header: prefill throughput, field: prefill_*, role: unknown, unit: row}
  - {header: [target, target*throughput], field: target_*, role: unknown, unit: row}

  - {header: [t/s/u, '*speed (t/s/u)', 'throughput (t/s/u)', 'token*/s*/u*'], field: '*', role: higher, unit: t/s/u}
  - {header: [t/s, tok/s, tokens/s, tokens/sec], field: '*', role: higher, unit: t/s}
  - {header: ['image*/s*', 'img*/s*'], field: '*', role: higher, unit: images/s}
  - {header: [fps, 'frame*/s*'], field: '*', role: higher, unit: fps}
  - {header: 'sen*/s*', field: '*', role: higher, unit: sentences/s}
  - {header: 's*/im*', field: '*', role: lower, unit: s/image}
  - {header: [ttft*, avg ttft*, average ttft*, mean ttft*, time to first token*], field: ttft_ms}

  - {header: ['target t/s/u', 'target token*/s*/u*'], field: target_*, role: unknown, unit: t/s/u}
  - {header: target t/s, field: target_*, role: unknown, unit: t/s}
  - {header: ['target image*/s*', 'target img*/s*'], field: target_*, role: unknown, unit: images/s}
  - {header: [target fps, 'target frame*/s*'], field: target_*, role: unknown, unit: fps}
  - {header: 'target sen*/s*', field: target_*, role: unknown, unit: sentences/s}
  - {header: 'target s*/im*', field: target_*, role: unknown, unit: s/image}

  - {header: '*release', field: release, role: context}
  - {header: [vllm*release, vllm*commit], field: vllm_repo_release, role: context}
  - {header: [gen. token, technique], role: context}
