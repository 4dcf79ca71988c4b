"""What people have translated: the index, its exact matches, and the mending of near ones."""
