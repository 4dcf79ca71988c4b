"""gettext catalogues, as a corpus and for translate/documents/po, which fills them."""
