import re

from tests import reference
from tests.commands import ROOT


def test_the_command_reference_is_the_commands_help():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert page == reference.page(), reference.__doc__
    assert "```sh\n\n" not in page, "every command's help has an example"


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", ROOT / "data" / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (p, to) for p in pages for to in re.findall(r"\]\(([^:)#]+)[)#]", p.read_text("utf-8"))
    ]
    assert links and [to for page, to in links if not (page.parent / to).exists()] == []
