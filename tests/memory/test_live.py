from nmtkit import LiveTranslator
from nmtkit.backends.base import BackendStream, Result
from tests.memory.remembering import table
from tests.translate.toy import ToyBackend


class OneWordBehind(BackendStream):
    def __init__(self):
        self.waiting = []

    def feed(self, request, ahead):
        self.waiting += [(word.space + word.text).upper() for word in request.words]
        ready = len(self.waiting) - (not request.complete)
        text, self.waiting = "".join(self.waiting[:ready]), self.waiting[ready:]
        return Result((text,) if text else ())


def test_a_live_sentence_ends_as_people_did_where_that_takes_nothing_back():
    backend, listed = ToyBackend(), []
    backend.open_stream = lambda search, lag: OneWordBehind()
    pairs = [("Paste", "Coller"), ("Git is here", "GIT est là"), ("Cut it here", "Coupez ici")]
    live = LiveTranslator(backend, memory=table(pairs), review=listed.append)
    assert live.feed("Paste\nGit is ") == "Coller\nGIT"
    assert live.feed("here\nCut it here\n") == " est là\nCUT IT HERE\n"
    assert [record["reason"] for record in listed] == ["the memory has 'Coupez ici'"]
    live = LiveTranslator(backend, memory=table([("IT", "Informatique")]), review=listed.append)
    assert live.feed("It\n") == "IT\n" and "abbreviation" in listed[-1]["reason"]
