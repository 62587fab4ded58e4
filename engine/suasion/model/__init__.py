"""The trained model at run time: its inputs, graphs and decoder."""

import os

# Once imported, ONNX Runtime's official builds store a device id and report usage to Microsoft, unless this is set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
