"""The checker's reports as one web page. Python makes plain data, and `assets/` draws it."""
