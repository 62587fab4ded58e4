"""Lets `python -m suasion_server` stand in for the `suasion` command."""

import sys

from suasion_server.cli import main

sys.exit(main())
