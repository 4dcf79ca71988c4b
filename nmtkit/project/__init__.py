"""A user's folder: `init`, the make rules, downloads, publishing and nightly runs."""
