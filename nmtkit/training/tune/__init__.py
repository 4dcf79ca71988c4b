"""Tuning: finds a model's search settings and its lags on validation pairs."""
