"""Support for answers in Java, which are built and run with the JDK."""
