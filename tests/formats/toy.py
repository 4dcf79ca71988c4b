"""A toy format: each line is `source = target`."""

from nmtkit.formats import registry
from nmtkit.formats.document import Document, Unit, read_whole


class ToyFile(Document):
    def __init__(self, source, options):
        self.rows = [line.split(" = ") for line in read_whole(source).decode().splitlines()]

    def list_units(self):
        for index, (source, target) in enumerate(self.rows):
            yield Unit(str(index), source, target=target, state="approved" if target else "empty")

    def fill(self, unit, draft):
        self.rows[int(unit.id)][1] = draft.text
        return ()

    def serialise(self):
        return "".join(f"{source} = {target}\n" for source, target in self.rows).encode()


def register():
    registry.FORMATS["toy"] = registry.FileFormat(f"{__name__}:ToyFile", (".toy",), bilingual=True)
