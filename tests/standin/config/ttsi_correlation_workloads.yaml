workloads:
  - &workload
    api: TTSIM
    name: RESNET50
    basedir: workloads
    module: resnet.py
    params: {size: 1, bs: 1, layers: [3, 4], rate: 2.0, label: "007", fused: True}
    instances:
      rn50_224x224: {size: 587.5}
  - {<<: *workload, name: Wren 7B, instances: {corr: {size: 30}}}
  - {<<: *workload, name: Broken, instances: {corr: {broken: yes}}}
  - {<<: *workload, name: Silent, instances: {corr: {silent: yes}}}
  - {<<: *workload, name: BERT, instances: {bert_base: {size: 100}}}
