"""Follows a run line by line, and finds the search in it."""
