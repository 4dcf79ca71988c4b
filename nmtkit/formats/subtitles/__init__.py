"""Subtitles: whole sentences are translated, and laid back over their lines and cues."""
