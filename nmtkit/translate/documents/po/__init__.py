"""gettext catalogues: the empty entries of a PO or POT file are filled."""
