"""Support for answers in C++, which are built and run with g++."""
