"""Java answers: built and run by the JDK."""
