"""Backends, each of which translates sentences with one kind of model."""
