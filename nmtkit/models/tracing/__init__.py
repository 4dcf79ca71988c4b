"""Deriving a model's graphs from its torch network, so that no network is written twice.

torch's own exporter takes seconds for each graph, copies the weights into it, and hides which
products are layers. This one records the few operations that recurrent translators use.
"""
