"""JavaScript answers: built and run by Node.js."""
