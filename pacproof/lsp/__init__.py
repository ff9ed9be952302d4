"""The language server. `server` speaks to the editor, and child processes do the checking."""
