"""Sets a clone up, and builds the installers. docs/installing.md describes them."""
