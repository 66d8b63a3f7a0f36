"""Support for answers in JavaScript, which are built and run with Node.js."""
