"""Pages for people to read, from Jinja templates."""
