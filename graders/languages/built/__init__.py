"""The code shared by all languages but Python: each is built and run by its own toolchain."""
