"""The packaged extension, in the VS Code workbench that code-server serves to Chromium."""
