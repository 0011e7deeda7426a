"""Any value as JSON data. A record's moves are spelled as the text form reads them."""
