"""The modules that a script can import, as far as they are written in Python.

They are built into dicesim and compiled with the script. docs/internals/scripts.md has their rules.
"""
