"""Reading other people's glossaries."""
