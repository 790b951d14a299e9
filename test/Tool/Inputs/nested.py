"""Prints valid IR that is nested DEPTH deep. Usage: nested.py KIND DEPTH"""
import sys

kind, depth = sys.argv[1], int(sys.argv[2])
if kind == "type":
    print("@g = global", "{" * depth, "i8", "}" * depth, "zeroinitializer")
