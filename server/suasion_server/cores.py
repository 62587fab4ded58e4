"""How many cores the encoder takes when there is just one essay to work on."""

import psutil

# A paragraph is too small to share among more, and the editor needs a core too.
ENCODER_THREADS = min(psutil.cpu_count(logical=False) or 1, 2)
