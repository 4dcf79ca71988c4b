"""From users' files to pairs: tables, TMX and gettext; cleaning and splitting."""
