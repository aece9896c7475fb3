"""A strict Bot API server on loopback, and the real bot run against it."""
