"""The manual agrees with the commands and the code, and every page can be reached."""

import re

import pytest

from tests import reference
from tests.commands import ROOT

MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "data" / "README.md", *MANUAL]


def read_prose(page):
    """Return a page's text without its code blocks, whose comments look like headings."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def list_anchors(page):
    """Return the anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", read_prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def list_links(page):
    """Return the path and the anchor, which may be empty, of each local link on a page."""
    links = re.findall(r"\]\(([^:)#]*)#?([^:)]*)\)", read_prose(page))
    return [((page.parent / (name or page.name)).resolve(), anchor) for name, anchor in links]


def test_the_command_reference_is_the_commands_help():
    page = (ROOT / "docs" / "reference" / "commands.md").read_text("utf-8")
    assert page == reference.page(), reference.__doc__
    assert "```sh\n\n" not in page, "every command's help has an example"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings_that_exist(page):
    links = list_links(page)
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path, to) for path, to in links if to and to not in list_anchors(path)] == []


def test_the_readme_links_to_every_page_of_the_manual():
    linked = {path for path, _ in list_links(ROOT / "README.md")}
    assert MANUAL and [page for page in MANUAL if page.resolve() not in linked] == []


def test_messages_and_makefiles_name_pages_that_exist():
    package = ROOT / "nmtkit"
    files = [ROOT / "Makefile", *package.rglob("*.py"), *package.rglob("*.mk")]
    text = "\n".join(path.read_text("utf-8") for path in files)
    names = re.findall(r"see (docs/[\w/-]+\.md)", text)
    assert names and [name for name in names if not (ROOT / name).exists()] == []


def test_the_architecture_page_names_files_that_exist():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = [str(path) for folder in ("nmtkit", "tests") for path in (ROOT / folder).rglob("*")]
    names = re.findall(r"`([a-z_/]+\.(?:py|mk))`", page)
    assert names and [n for n in names if not any(f.endswith(f"/{n}") for f in files)] == []
