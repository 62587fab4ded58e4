"""The plugin, in headless Neovim."""
