# Which Polaris workload and instance simulate which published model.
# Case, and a (DP=n) or (TP=n) suffix, are set aside in matching.
models:
  - {model: "ResNet-50 (224x224)", workload: RESNET50, instance: rn50_224x224}
  - {model: "BERT-Large", workload: BERT, instance: bert_large}
  - {model: "Sentence-Bert (backbone: bert-base)", workload: BERT, instance: bert_base}
  - {model: "YOLOv8s (640x640)", workload: YOLOv8, instance: yolov8s}
  - {model: "UNet - VGG19 (256x256)", workload: VGG_UNET, instance: vgg_unet_256x256}
