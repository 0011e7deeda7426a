"""Sphinx settings."""

from importlib.metadata import version as installed_version

project = "dnup"
release = installed_version("dnup")
author = "The dnup contributors"
copyright = "2026, the dnup contributors"

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = "dnup"
html_static_path = ["_static"]

autodoc_member_order = "bysource"
python_maximum_signature_line_length = 100
python_use_unqualified_type_names = True
