"""One module for each command. It parses, calls one library function, and prints.

Each imports that function inside ``command``, so that ``--help`` and completion answer at once.
"""
