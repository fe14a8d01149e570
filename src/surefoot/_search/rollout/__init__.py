"""Play inputs on a probe, and measure how exact they must be."""
