"""Both ends of live captions: a recogniser's guesses become words, and live text becomes cues."""
