"""All of an app's languages, as its nmtkit.toml describes them."""
