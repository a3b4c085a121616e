-   batch: 1
    fps: 98.0
    hardware: Box  (Wormhole)
    model: Détecteur
    release: null
    target_fps: 320.0
-   batch: 1
    fps: 87.0
    hardware: Box (Wormhole)
    model: Détecteur
    archname: Wormhole
    devname: box
