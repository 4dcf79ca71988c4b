"""Cuts text into words and sentences, and puts tags and case back into a translation."""
