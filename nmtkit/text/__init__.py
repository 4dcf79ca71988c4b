"""Plain text: tokenisation, subwords, language codes, sentence ends and the formats of lines."""
