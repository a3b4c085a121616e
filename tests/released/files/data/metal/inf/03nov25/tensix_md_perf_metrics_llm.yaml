- batch: 32
  fps: null
  gpu: Tensix
  hardware: 'n150 (Wormhole)'
  id: metal
  images_per_sec: null
  input_dtype: bf8
  model: 'Llama 3.1 8B'
  precision: bf8
  release: null
  sec_per_image: null
  sentences_per_sec: null
  target_fps: null
  target_images_per_sec: null
  target_sec_per_image: null
  target_sentences_per_sec: null
  target_tokens_per_sec_per_user: 23.0
  tokens_per_sec: null
  tokens_per_sec_per_user: 26.0
  ttft_ms: null
  vllm_repo_release: null
- batch: 32
  fps: null
  gpu: Tensix
  hardware: 'n150 (Wormhole)'
  id: metal
  images_per_sec: null
  input_dtype: bf8
  model: 'Llama 3.2 3B'
  precision: bf8
  release: null
  sec_per_image: null
  sentences_per_sec: null
  target_fps: null
  target_images_per_sec: null
  target_sec_per_image: null
  target_sentences_per_sec: null
  target_tokens_per_sec_per_user: 60.0
  tokens_per_sec: null
  tokens_per_sec_per_user: 46.6
  ttft_ms: null
  vllm_repo_release: null
- batch: 32
  fps: null
  gpu: Tensix
  hardware: 'n150 (Wormhole)'
  id: metal
  images_per_sec: null
  input_dtype: bf8
  model: 'Llama 3.2 1B'
  precision: bf8
  release: null
  sec_per_image: null
  sentences_per_sec: null
  target_fps: null
  target_images_per_sec: null
  target_sec_per_image: null
  target_sentences_per_sec: null
  target_tokens_per_sec_per_user: 160.0
  tokens_per_sec: null
  tokens_per_sec_per_user: 80.5
  ttft_ms: null
  vllm_repo_release: null
