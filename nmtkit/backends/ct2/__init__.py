"""The backend for pretrained Marian and T5 models, which run in CTranslate2."""
