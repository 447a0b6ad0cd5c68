"""The sentences for what `webapp.analysis` finds. Each is a claim, and is tested as one."""
