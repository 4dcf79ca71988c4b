"""The syntax inside a string: parsers where it is known, and patterns where it is not."""
