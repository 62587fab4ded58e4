"""The subcommands of `suasion`, apart from the language server."""
