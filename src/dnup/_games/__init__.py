"""The games side by side, with the same file names for the same jobs. ``registry`` lists them."""
