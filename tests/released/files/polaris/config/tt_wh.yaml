packages:
  - name: Wormhole
    instances: [{name: n150}, {name: n300}]
