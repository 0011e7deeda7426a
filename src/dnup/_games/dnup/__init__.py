"""The dnup game. Its public names are exported by the top-level package."""
