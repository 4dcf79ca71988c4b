"""`captions`: live text is filled into lines, timed for reading, and written as WebVTT cues."""
