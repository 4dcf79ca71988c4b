"""What a model records about its corpus, and what it must keep private."""
