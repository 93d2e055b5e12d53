"""Tables in and out: TSV, CSV, XLSX and JSON Lines."""
