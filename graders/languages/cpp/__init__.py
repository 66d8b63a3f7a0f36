"""C++ answers: built and run by g++."""
