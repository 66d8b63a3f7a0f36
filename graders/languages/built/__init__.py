"""What the languages with braces and a toolchain of their own share."""
