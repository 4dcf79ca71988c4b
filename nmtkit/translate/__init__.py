"""The Translator and live sessions, which put the steps of a translation in order."""
