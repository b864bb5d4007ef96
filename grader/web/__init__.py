"""The answer editor's page, and the server that adds a Check button to it."""
