"""The contenders written in Python: a module for each, with a function for each query."""
