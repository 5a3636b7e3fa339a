"""An ordinary terminal, local or over SSH."""
