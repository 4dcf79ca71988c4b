"""Brings translated files and trees up to date: only what is new or changed is translated."""
