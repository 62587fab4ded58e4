"""The HTML report, and the argument map that it shares with VS Code."""
