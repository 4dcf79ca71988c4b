"""The backend for nmtkit's own networks: words to ids, the search, and ids to words."""
