"""Records of both games, their text form, and JSON for all values.

``import dnup`` loads only the light modules here. The codecs, and LUZ, load on first use.
"""
