from tests.commands import run
from tests.memory.remembering import catalogue, table


def test_match_gives_a_line_for_each_line():
    old = catalogue([("Delete %d files?", "Effacer %d fichiers ?"), ("A\\tB\\nC", "a\\tb\\nc")])
    new = table([("Delete %d files?", "Supprimer %d fichiers ?")])
    lines = "Delete %d files?\ndelete 3 files?\nDelete %d old files?\n\nZebras\nA B C\n"
    found = run("match --memory", old, "--memory", new, stdin=lines).lines
    pair = "Delete %d files?\tSupprimer %d fichiers ?"
    assert found[:5] == [f"100\t{pair}", f"99\t{pair}", f"80\t{pair}", "", "0\t\t"]
    assert found[5].split("\t")[1:] == ["A B C", "a b c"] and len(found) == 6
