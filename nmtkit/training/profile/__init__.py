"""What a model records about its corpus: its profile, its lexical tables, and what stays private."""
