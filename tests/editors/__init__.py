"""Tests that drive real editors. `.ci/install-editors` installs them."""
