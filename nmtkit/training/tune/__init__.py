"""The `tune` stage, which finds a model's search settings and lags on validation pairs."""
