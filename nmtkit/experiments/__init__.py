"""The papers' experiments, the robustness table, and the download of public corpora."""
