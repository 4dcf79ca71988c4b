"""`tune`: finds a network's search settings and its lags on validation pairs."""
