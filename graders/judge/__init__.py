"""Cases in, a report out. It works through a `Part` and a `Language`, and knows no one of them."""
