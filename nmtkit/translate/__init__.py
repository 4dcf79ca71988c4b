"""Raw text in, raw text out: the preprocessor, lines, live text, scoring and tuning."""
