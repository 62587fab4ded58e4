"""`suasion serve`."""

import gc
import logging
import os
import sys
from argparse import Namespace
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

from suasion_server.faults import logger
from suasion_server.lsp import features
from suasion_server.lsp.server import server
from suasion_server.lsp.transport import serve_until_closed


def run(_: Namespace) -> NoReturn:
    # pygls logs whole messages, and so the essay.
    logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
    logger.setLevel(logging.INFO)
    for feature in iter_modules(features.__path__):
        import_module(f"{features.__name__}.{feature.name}")
    # The analysis thread must hand over quickly when a hover arrives.
    sys.setswitchinterval(0.0005)
    # The collector would otherwise walk all imported modules now and then, in the middle of an edit.
    gc.freeze()
    serve_until_closed(server)
    # The editor has gone. A normal exit would wait for the analysis under way.
    os._exit(server.exit_code)
