"""The ways from one surface to another, and what generates them."""
