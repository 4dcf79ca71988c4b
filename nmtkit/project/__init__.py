"""A user's project folder: `init`, the make rules, publishing and nightly runs."""
