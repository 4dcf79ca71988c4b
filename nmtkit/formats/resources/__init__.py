"""Files that hold a program's messages in one language, each under a key."""
