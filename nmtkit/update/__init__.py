"""Updating translated files and trees: only what is new or changed is translated."""
