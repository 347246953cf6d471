"""The project: settings, addresses, site-wide pages and the `dicesite` command."""
