"""Whose work runs when. It knows no front end."""
