"""What is wrong with a translation: typed issues, the checks that find them, and the review."""
