"""Markdown pages: CommonMark, with GitHub's tables, front matter, containers and MDX."""
