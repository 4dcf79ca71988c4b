import re

from tests import reference
from tests.commands import ROOT


def test_the_command_reference_is_the_commands_help():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert page == reference.page(), reference.__doc__
    assert "```sh\n\n" not in page, "every command's help has an example"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", ROOT / "data" / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page.parent / (name or page.name), anchor)
        for page in pages
        for name, anchor in re.findall(r"\]\(([^:)#]*)#?([^:)]*)\)", page.read_text("utf-8"))
    ]
    assert links and [path for path, _ in links if not path.exists()] == []
    assert [(path, to) for path, to in links if to and to not in anchors(path)] == []


def test_the_architecture_page_names_files_that_exist():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    files = [str(path) for folder in ("nmtkit", "tests") for path in (ROOT / folder).rglob("*")]
    names = re.findall(r"`([a-z_/]+\.(?:py|mk))`", page)
    assert names and [n for n in names if not any(f.endswith(f"/{n}") for f in files)] == []
