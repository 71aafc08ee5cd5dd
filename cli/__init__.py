"""The `pacenote` command, a module per group. The agent and the server are imported only on use."""
