"""Exact inference as the books give it, written to be read.

Read `factor`, `enumeration`, `elimination` and `junction_tree`, in that order. The worked solutions
run this code. It shares none with the fast engine, so the tests can check the engine against it.
"""
