"""What authors store in a .blend, and how it is changed."""
