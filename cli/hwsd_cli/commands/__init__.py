"""One module per command, with ``add_arguments`` and ``run``.

Heavy imports go inside ``run``, so that ``--help`` answers at once.
"""
