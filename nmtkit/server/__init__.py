"""`serve`: the HTTP APIs of LibreTranslate and DeepL, over a process for each language pair."""
