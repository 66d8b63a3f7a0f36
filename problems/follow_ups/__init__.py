"""Parts 5-9, which are graded only when `--part` asks for them."""
