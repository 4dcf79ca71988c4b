"""gettext catalogues: PO files, which are read and filled, and MO files, which are read."""
